use std::fmt;

/// One run of one side.
#[derive(Clone, Copy, Default)]
pub struct Sample {
    pub value: f64,
    /// Of the side's own processes; PostgreSQL and the queue are left out.
    pub cpu_seconds: f64,
    pub megabytes: f64,
}

impl Sample {
    pub fn of(value: f64) -> Self {
        Self {
            value,
            ..Self::default()
        }
    }

    pub fn megabytes_as_value(self) -> Self {
        Self::of(self.megabytes)
    }
}

#[derive(Default)]
pub struct Table(Vec<(&'static str, &'static str, Vec<Sample>)>);

impl Table {
    pub fn add(&mut self, work: &'static str, side: &'static str, sample: Sample) {
        eprintln!(
            "{work}: {side}: {} ({:.1} s of CPU, {:.0} MB)",
            figure(sample.value),
            sample.cpu_seconds,
            sample.megabytes
        );
        match self.0.iter_mut().find(|row| (row.0, row.1) == (work, side)) {
            Some((.., samples)) => samples.push(sample),
            None => {
                let last_of_work = self.0.iter().rposition(|row| row.0 == work);
                let place = last_of_work.map_or(self.0.len(), |last| last + 1);
                self.0.insert(place, (work, side, vec![sample]));
            }
        }
    }
}

/// The least, the median and the greatest.
fn spread(samples: &[Sample], pick: fn(&Sample) -> f64) -> [f64; 3] {
    let mut values: Vec<_> = samples.iter().map(pick).collect();
    values.sort_by(f64::total_cmp);
    let last = values.len() - 1;
    [
        values[0],
        values[last / 2].midpoint(values[last.div_ceil(2)]),
        values[last],
    ]
}

fn figure(value: f64) -> String {
    format!(
        "{value:.*}",
        if value >= 100.0 {
            0
        } else if value >= 1.0 {
            1
        } else {
            2
        }
    )
}

impl fmt::Display for Table {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            out,
            "| Work | Side | Median | Range | Times the first | CPU s | Peak MB |\n\
             |---|---|--:|--:|--:|--:|--:|"
        )?;
        for group in self.0.chunk_by(|one, other| one.0 == other.0) {
            let first = spread(&group[0].2, |sample| sample.value)[1];
            for (position, (work, side, samples)) in group.iter().enumerate() {
                let [least, median, greatest] = spread(samples, |sample| sample.value);
                let range = if samples.len() > 1 {
                    format!("{}–{}", figure(least), figure(greatest))
                } else {
                    String::new()
                };
                let (work, ratio) = if position == 0 {
                    (*work, String::new())
                } else {
                    ("", format!("{:.2}", median / first))
                };
                let cost = |pick| {
                    Some(spread(samples, pick)[1])
                        .filter(|&cost| cost > 0.0)
                        .map(figure)
                        .unwrap_or_default()
                };
                let cpu = cost(|sample| sample.cpu_seconds);
                let memory = cost(|sample| sample.megabytes);
                writeln!(
                    out,
                    "| {work} | {side} | {} | {range} | {ratio} | {cpu} | {memory} |",
                    figure(median)
                )?;
            }
        }
        Ok(())
    }
}
