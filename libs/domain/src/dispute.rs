use chrono::{DateTime, NaiveDate, Utc};

use crate::row::row;
use crate::time::ist_date;
use crate::{
    Assessment, Author, ComplaintId, CustomerId, DisputeId, DisputeStatus, Liability, Money,
    Origin, Paise, PerMoney, Proposal, Reason, Recovered, SmallValueTerms, TxnId,
};

row! {
    /// A row of `ops.disputes`.
    #[derive(Default)]
    pub struct Dispute {
        pub dispute_id: DisputeId,
        pub txn_id: TxnId,
        pub customer_id: CustomerId,
        pub reason_code: Reason,
        /// What the customer claims.
        pub amount_paise: Paise,
        /// Someone typed that amount. Otherwise it is all that remained of the payment.
        pub is_amount_typed: bool,
        /// What others had returned when the dispute was raised. Whatever they return later counts
        /// against its claim.
        pub returned_before_paise: Paise,
        /// The amount that a supervisor gave when upholding. Without one, an `upheld` or
        /// `auto_reversed` dispute is owed its loss, or the refund that its assessment gives.
        pub upheld_paise: Option<Paise>,
        /// The most that it could get when it was upheld. It never gets more without a new ruling,
        /// even if a reopening or a corrected update frees more of the payment.
        pub upheld_within_paise: Option<Paise>,
        /// The amount that the decision grants. Less is paid if others return the money first.
        pub granted_paise: Option<Paise>,
        /// When it was last given a finished status, if it still has one.
        pub decided_at: Option<DateTime<Utc>>,
        /// The provisional credit that supervisors have allowed, while it is unfinished.
        pub provisional_paise: Paise,
        /// Read it through [`Dispute::recovered`].
        pub recoveries: Option<Box<PerMoney<Recovered>>>,
        /// What was owed when an earlier release settled the payment. It overrides today's rules
        /// until the facts change: see `case::kept`.
        pub kept_figures: Option<PerMoney<Paise>>,
        pub description: Option<String>,
        pub status: DisputeStatus,
        /// The deadline, rule and daily compensation of the dispute's own reason, as the rules
        /// stood when it was given that reason.
        pub tat_due_at: DateTime<Utc>,
        pub tat_rule: String,
        pub compensation_per_day_paise: Paise,
        /// The deadline, daily compensation and interest of a failed payment. They apply if the
        /// payment did fail, and the dispute's own reason earns no compensation.
        pub failure_due_at: DateTime<Utc>,
        pub failure_per_day_paise: Paise,
        pub interest_above_repo_bp: Option<i32>,
        pub complained_at: DateTime<Utc>,
        /// When the customer complained, if that was before this payment began. `complained_at` is
        /// then the payment's start.
        pub complained_earlier_at: Option<DateTime<Utc>>,
        pub created_by: String,
        /// That person's id. The oldest disputes have none.
        pub created_by_id: Option<String>,
        pub created_at: DateTime<Utc>,
        pub trace_id: Option<String>,
        /// The time of the `succeeded` or `failed_not_debited` status in spite of which a
        /// supervisor upheld the dispute.
        pub upheld_over_success_at: Option<DateTime<Utc>>,
        /// `None` while the clock runs: the dispute is undecided, or its principal has not reached
        /// the customer.
        pub settled_at: Option<DateTime<Utc>>,
        /// Core banking failed to pay its compensation, and has not paid it since.
        pub compensation_failed: bool,
        /// The timers. Each is `None` before it is set and after it has fired.
        pub remind_at: Option<DateTime<Utc>>,
        pub breach_at: Option<DateTime<Utc>>,
        /// When the worker next judges whether to reverse the dispute automatically. It has nothing
        /// to do with a supervisor's decision. It is set when the dispute reopens by itself, gets
        /// a new reason or deadline, has more to refund, or must wait for the switch.
        pub judge_at: Option<DateTime<Utc>>,
        /// Why the worker last declined to reverse it, so that the timeline does not say the same
        /// thing twice.
        pub declined_because: Option<String>,
        /// The worker has not started its clock yet.
        pub awaits_clock: bool,
        /// The registered complaint that it came from. Whoever registered that is `created_by`.
        pub complaint_id: Option<ComplaintId>,
        /// Who named its payment, if the complaint had to wait for a person to do that.
        pub matched_by: Option<String>,
        pub matched_by_id: Option<String>,
        pub assignee: Option<String>,
        pub pending_approval: Option<Proposal>,
        /// A supervisor's decision on this dispute blocks automatic reversal of the payment, until
        /// the payment has a new status.
        pub holds_reversal: bool,
        /// A rejection or a partial uphold has been proposed, or a grant reopened, so an agent can
        /// no longer withdraw it.
        pub was_opposed: bool,
        /// A supervisor reopened it when others had already returned the money. It waits for a
        /// decision all the same, and an uphold grants no principal.
        pub reopened_after_return: bool,
        pub origin: Origin,
        /// This and the fields below are only for unauthorised payments.
        pub assessment: Option<Box<Assessment>>,
        /// The first instant at which the bank is late with provisional credit, and its two timers.
        pub provisional_due_at: Option<DateTime<Utc>>,
        pub provisional_remind_at: Option<DateTime<Utc>>,
        pub provisional_breach_at: Option<DateTime<Utc>>,
        /// Provisional credit is owed, and has not reached the customer in full.
        pub awaits_provisional: bool,
        /// From `tat_due_at` on, the bank bears the loss whatever the assessment says. Cleared for
        /// good when the dispute ends in time, so a reopened dispute cannot become late.
        pub bank_pays_when_late: bool,
    }
}

impl Dispute {
    pub fn recovered(&self, money: Money) -> Recovered {
        let recoveries = self.recoveries.as_ref();
        recoveries.map(|all| all[money]).unwrap_or_default()
    }

    pub(crate) fn recovered_mut(&mut self, money: Money) -> &mut Recovered {
        &mut self.recoveries.get_or_insert_default()[money]
    }

    /// When the customer made the complaint that it came from.
    pub(crate) fn first_complained_at(&self) -> DateTime<Utc> {
        self.complained_earlier_at.unwrap_or(self.complained_at)
    }

    /// The key that groups disputes into one fraud: a customer's `unauthorised` disputes belong
    /// together if they were complained of on the same IST day, as those of one complaint are.
    pub fn fraud_day(&self) -> Option<NaiveDate> {
        let counts = self.reason_code == Reason::Unauthorised;
        (counts && self.status != DisputeStatus::Withdrawn)
            .then(|| ist_date(self.first_complained_at()))
    }

    pub(crate) fn is_unfinished_or_upheld(&self) -> bool {
        self.status.is_unfinished() || self.status == DisputeStatus::Upheld
    }

    /// `None` unless it takes part in sharing small-value compensation.
    pub fn small_value_terms(&self) -> Option<SmallValueTerms> {
        match self.assessment.as_ref()?.liability {
            Liability::AllButSmallValue(terms) if self.is_unfinished_or_upheld() => Some(terms),
            _ => None,
        }
    }

    /// Whoever registered or matched its complaint counts too.
    pub fn was_raised_by(&self, author: &Author) -> bool {
        let matcher = self.matched_by.as_deref();
        author.is(&self.created_by, self.created_by_id.as_deref())
            || matcher.is_some_and(|name| author.is(name, self.matched_by_id.as_deref()))
    }

    /// The dispute missed its deadline undecided, under rules that then make the bank pay in full.
    pub fn is_payment_due(&self, now: DateTime<Utc>) -> bool {
        self.bank_pays_when_late && self.status.is_unfinished() && now >= self.tat_due_at
    }

    pub fn is_provisional_overdue(&self, now: DateTime<Utc>) -> bool {
        self.awaits_provisional && self.provisional_due_at.is_some_and(|at| now >= at)
    }

    pub fn is_overdue(&self, now: DateTime<Utc>) -> bool {
        self.settled_at.is_none() && now >= self.tat_due_at
    }
}
