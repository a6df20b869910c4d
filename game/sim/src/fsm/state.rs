//! The states, and where each may lead.

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum State {
    Start,
    Roam,
    GoToDominationPoint,
    Capture,
    Guard,
    Attack,
    FindResupplyPoint,
    GetAmmo,
}

impl State {
    /// The first state first.
    pub const ALL: [Self; 8] = [
        Self::Start,
        Self::Roam,
        Self::GoToDominationPoint,
        Self::Capture,
        Self::Guard,
        Self::Attack,
        Self::FindResupplyPoint,
        Self::GetAmmo,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Start => "Start",
            Self::Roam => "Roam",
            Self::GoToDominationPoint => "GoToDominationPoint",
            Self::Capture => "Capture",
            Self::Guard => "Guard",
            Self::Attack => "Attack",
            Self::FindResupplyPoint => "FindResupplyPoint",
            Self::GetAmmo => "GetAmmo",
        }
    }

    /// The states that it may change to, besides Start, to which death leads from anywhere.
    pub fn exits(self) -> &'static [Self] {
        match self {
            Self::Start => &[Self::Roam],
            Self::Roam => &[Self::FindResupplyPoint, Self::GoToDominationPoint],
            Self::GoToDominationPoint => &[Self::Attack, Self::Capture, Self::Guard, Self::Roam],
            Self::Capture => &[Self::Attack, Self::Guard, Self::GoToDominationPoint, Self::Roam],
            Self::Guard => &[Self::Attack, Self::Capture, Self::Roam],
            Self::Attack => &[Self::GoToDominationPoint, Self::Roam],
            Self::FindResupplyPoint => &[Self::GetAmmo, Self::Roam],
            Self::GetAmmo => &[Self::Roam],
        }
    }
}
