//! The things that can happen to a payment, and how the property tests choose them.

use nivaran_domain::{Cause, Channel, DisputeStatus, PaymentStatus, Reason, RecoveryAction};
use proptest::prelude::*;
use proptest::sample::select;

/// A time, in steps of nine hours from the payment's start. There are few, so that reports often
/// share an instant or a day.
pub type Slot = u8;
pub const SLOTS: Slot = 30;

/// An amount, in quarters of the payment, so that parts often add up to the whole.
pub type Quarters = u8;

/// Picks one of whatever there is when the step is taken.
pub type Pick = usize;

pub fn pick_from<T>(pick: Pick, candidates: impl IntoIterator<Item = T>) -> Option<T> {
    let mut candidates = Vec::from_iter(candidates);
    Some(candidates.swap_remove(pick.checked_rem(candidates.len())?))
}

/// Long enough for every deadline to pass.
pub const HUNDRED_DAYS: u16 = 2400;

#[derive(Debug, Clone)]
pub struct Said {
    pub status: PaymentStatus,
    /// `None` leaves `status_at` out.
    pub slot: Option<Slot>,
    pub refunded: Option<Quarters>,
    /// The compensation that others have paid, in paise.
    pub compensated: Option<i64>,
    pub account: Option<&'static str>,
    /// One of the principal or provisional credits, for a reversal.
    pub names: Option<Pick>,
}

/// A report that gives a status and nothing else.
pub fn said(status: PaymentStatus, slot: Slot) -> Said {
    Said {
        status,
        slot: Some(slot),
        refunded: None,
        compensated: None,
        account: None,
        names: None,
    }
}

/// The admin raises and decides every dispute.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Person {
    Admin,
    Agent,
    SecondSupervisor,
    Ombudsman,
}

/// The changes that have nothing to do with money.
#[derive(Debug, Clone, Copy)]
pub enum Paperwork {
    Note,
    Take,
    HandBack,
    AddEvidence,
    Redact,
}

#[derive(Debug, Clone)]
pub enum Step {
    Report(Said),
    Raise(Reason, Option<Quarters>),
    Uphold(Option<Quarters>),
    Move(DisputeStatus),
    /// A registered complaint is raised on the payment.
    Register(Reason),
    /// Someone approves the decision that waits, or else declines it.
    Answer(Person, bool),
    Reopen(Pick),
    ChangeReason(Reason),
    Paperwork(Pick, Paperwork),
    /// The worker handles one of the events that wait, whatever their order.
    HandleEvent(Pick),
    FireTimers,
    /// The worker catches up altogether.
    RunWorker,
    Claim(Pick),
    /// It says `already_posted` if the slot is before the credit's own day.
    Confirm(Pick, Slot),
    Fail(Pick),
    /// The worker looks whether the payment needs an automatic case.
    OpenUnasked,
    Assess(Cause),
    CreditProvisionally(Option<Quarters>),
    ClaimDebit(Pick),
    ConfirmDebit(Pick),
    FailDebit(Pick),
    /// So many hours pass.
    Wait(u16),
    /// The model knows nothing of the rest. Later steps act on this payment of the customer.
    TurnTo(Pick),
    /// Everyone whose approval is awaited gives it.
    ApproveAll,
    Recover(RecoveryAction, Option<Quarters>),
    TakeOffer(Pick),
    /// Of a posting that was once taken, even if it has been failed or cancelled since.
    ReportPosted(Pick),
    ReportFailed(Pick),
    /// The ledger has had some unconfirmed posting since that slot, perhaps with another amount.
    AlreadyPosted(Pick, Slot, Option<Quarters>),
    /// A poller posts all that it is offered.
    PayAll,
}

/// Half are UPI, since only those are reversed automatically.
pub fn channel() -> impl Strategy<Value = Channel> {
    prop_oneof![
        select(Channel::ALL),
        select(&[Channel::UpiP2p, Channel::UpiP2m][..])
    ]
}

/// The last is above the limit for automatic reversal, and three quarters of it are not.
pub fn amount() -> impl Strategy<Value = i64> {
    select(&[1000, 250_000, 250_000, 10_000_000, 12_000_000][..])
}

pub fn reason() -> impl Strategy<Value = Reason> {
    prop_oneof![select(Reason::ALL), Just(Reason::FailedButDebited)]
}

/// The limit for a second approval, and whether there is an ombudsman. Half the desks have neither.
pub fn approvals() -> impl Strategy<Value = (Option<Quarters>, bool)> {
    prop_oneof![
        Just((None, false)),
        (prop::option::weighted(0.8, 0..=4_u8), any::<bool>())
    ]
}

/// A payment's first report, which is always accepted.
pub fn first_report() -> impl Strategy<Value = Said> {
    use PaymentStatus::{FailedDebited, Pending, Succeeded};
    let status = select(&[FailedDebited, FailedDebited, Pending, Succeeded][..]);
    (status, prop::option::of(0..SLOTS / 2)).prop_map(|(status, slot)| Said {
        slot,
        account: Some("A"),
        ..said(status, 0)
    })
}

pub fn report() -> impl Strategy<Value = Said> {
    use PaymentStatus::{FailedDebited, FailedNotDebited, Pending, Reversed, Succeeded};
    let status = prop_oneof![
        4 => Just(FailedDebited),
        3 => Just(Succeeded),
        3 => Just(Reversed),
        2 => Just(Pending),
        1 => Just(FailedNotDebited),
    ];
    let slot = prop::option::weighted(0.9, 0..SLOTS);
    let refunded = prop::option::weighted(0.3, 0..=4_u8);
    let account = prop::option::weighted(0.4, select(&["A", "B", "C"][..]));
    (
        status,
        slot,
        refunded,
        prop::option::weighted(0.1, select(&[20_000, 70_000][..])),
        account,
        prop::option::weighted(0.7, pick()),
    )
        .prop_map(
            |(status, slot, refunded, compensated, account, names)| Said {
                status,
                slot,
                refunded,
                compensated,
                account,
                names: names.filter(|_| status == Reversed),
            },
        )
}

pub fn pick() -> impl Strategy<Value = Pick> {
    0..12_usize
}

/// Up to `most` steps. A third of the lives begin with a partial uphold and a second dispute, since
/// the hardest turns need two disputes and chance alone seldom gets that far.
pub fn life(most: usize) -> impl Strategy<Value = Vec<Step>> {
    let two_disputes = (reason(), 1..=3_u8, reason()).prop_map(|(first, part, second)| {
        vec![
            Step::Raise(first, None),
            Step::Uphold(Some(part)),
            Step::Raise(second, None),
        ]
    });
    let start = prop_oneof![2 => Just(Vec::new()), 1 => two_disputes];
    (start, prop::collection::vec(step(), 0..most)).prop_map(|(start, rest)| [start, rest].concat())
}

/// A life that begins with provisional credit, and has much more of it and of debits.
pub fn fraud_life(most: usize) -> impl Strategy<Value = Vec<Step>> {
    let part = || prop::option::weighted(0.5, 1..=3_u8);
    let step = prop_oneof![
        12 => step(),
        1 => part().prop_map(|part| Step::Raise(Reason::Unauthorised, part)),
        2 => part().prop_map(Step::CreditProvisionally),
        2 => Just(Step::Move(DisputeStatus::Rejected)),
        2 => pick().prop_map(Step::Reopen),
        1 => select(Cause::ALL).prop_map(Step::Assess),
        2 => pick().prop_map(Step::Claim),
        2 => (pick(), 0..SLOTS).prop_map(|(credit, slot)| Step::Confirm(credit, slot)),
        3 => pick().prop_map(Step::ClaimDebit),
        1 => pick().prop_map(Step::ConfirmDebit),
        2 => pick().prop_map(Step::FailDebit),
    ];
    let step = prop_oneof![60 => step, 1 => Just(Step::Wait(HUNDRED_DAYS))];
    let start = (part(), 2..=4_usize, 0..SLOTS).prop_map(|(part, length, slot)| {
        let steps = [
            Step::Raise(Reason::Unauthorised, None),
            Step::CreditProvisionally(part),
            Step::Claim(0),
            Step::Confirm(0, slot),
        ];
        steps[..length].to_vec()
    });
    (start, prop::collection::vec(step, 0..most)).prop_map(|(start, rest)| [start, rest].concat())
}

pub fn step() -> impl Strategy<Value = Step> {
    use DisputeStatus::{Investigating, Rejected, Withdrawn};
    use Paperwork::{AddEvidence, HandBack, Note, Redact, Take};
    let part = || prop::option::weighted(0.6, 1..=3_u8);
    let approver = prop_oneof![
        3 => Just(Person::SecondSupervisor),
        3 => Just(Person::Ombudsman),
        1 => select(&[Person::Admin, Person::Agent][..]),
    ];
    let paperwork = select(&[Note, Take, HandBack, AddEvidence, Redact][..]);
    prop_oneof![
        5 => report().prop_map(Step::Report),
        5 => (reason(), part()).prop_map(|(reason, part)| {
            Step::Raise(reason, part.filter(|_| !reason.is_failure()))
        }),
        5 => part().prop_map(Step::Uphold),
        2 => select(&[Investigating, Rejected, Withdrawn][..]).prop_map(Step::Move),
        1 => reason().prop_map(Step::Register),
        5 => (approver, prop::bool::weighted(0.85))
            .prop_map(|(person, approve)| Step::Answer(person, approve)),
        2 => pick().prop_map(Step::Reopen),
        1 => reason().prop_map(Step::ChangeReason),
        1 => (pick(), paperwork).prop_map(|(pick, paperwork)| Step::Paperwork(pick, paperwork)),
        2 => pick().prop_map(Step::HandleEvent),
        1 => Just(Step::FireTimers),
        2 => Just(Step::OpenUnasked),
        3 => Just(Step::RunWorker),
        4 => pick().prop_map(Step::Claim),
        4 => (pick(), 0..SLOTS).prop_map(|(credit, slot)| Step::Confirm(credit, slot)),
        1 => pick().prop_map(Step::Fail),
    ]
}
