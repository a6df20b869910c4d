//! The behaviours, and which each may launch.

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Behaviour {
    Chase,
    ChoosePosition,
    Combat,
    Dart,
    Evade,
    FindSomethingToDo,
    Follow,
    Guard,
    Hide,
    LookOut,
    Resupply,
    ReturnToTask,
    Shoot,
    TakeCover,
    TakePoint,
    Wander,
}

impl Behaviour {
    pub const ROOT: Self = Self::FindSomethingToDo;

    pub fn name(self) -> &'static str {
        match self {
            Self::Chase => "Chase",
            Self::ChoosePosition => "Choose Position",
            Self::Combat => "Combat",
            Self::Dart => "Dart",
            Self::Evade => "Evade",
            Self::FindSomethingToDo => "Find Something To Do",
            Self::Follow => "Follow",
            Self::Guard => "Guard",
            Self::Hide => "Hide",
            Self::LookOut => "Look Out",
            Self::Resupply => "Resupply",
            Self::ReturnToTask => "Return To Task",
            Self::Shoot => "Shoot",
            Self::TakeCover => "Take Cover",
            Self::TakePoint => "Take Point",
            Self::Wander => "Wander",
        }
    }

    pub fn children(self) -> &'static [Self] {
        match self {
            Self::Combat => &[
                Self::Shoot,
                Self::ChoosePosition,
                Self::TakeCover,
                Self::Dart,
                Self::Chase,
                Self::Evade,
                Self::Hide,
            ],
            Self::FindSomethingToDo => &[
                Self::TakePoint,
                Self::Guard,
                Self::Wander,
                Self::Follow,
                Self::Combat,
                Self::ReturnToTask,
                Self::Resupply,
            ],
            Self::Follow => &[Self::LookOut],
            Self::Guard => &[Self::LookOut],
            Self::ReturnToTask => &[Self::LookOut],
            Self::TakePoint => &[Self::LookOut],
            Self::Wander => &[Self::LookOut],
            Self::Chase
            | Self::ChoosePosition
            | Self::Dart
            | Self::Evade
            | Self::Hide
            | Self::LookOut
            | Self::Resupply
            | Self::Shoot
            | Self::TakeCover => &[],
        }
    }

    /// Whether it only uses the eyes and hands, beside another that uses the legs.
    pub fn is_on_the_side(self) -> bool {
        matches!(self, Self::LookOut | Self::Shoot)
    }
}
