//! The causes that an incident can have.

use std::fmt;

macro_rules! causes {
    ($($variant:ident $name:literal, $scope:ident, $needs:expr;)*) => {
        /// Why a bot was stuck. Stored data has its [`name`](Self::name),
        /// so that later versions can add more.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Cause { $($variant),* }

        /// Every cause, with the trace fields that it takes to reveal it.
        pub const CAUSES: [(&str, &[&str]); Cause::ALL.len()] = [$(($name, &$needs)),*];

        impl Cause {
            const ALL: &[Self] = &[$(Self::$variant),*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),* }
            }

            pub fn scope(self) -> Scope {
                match self { $(Self::$variant => Scope::$scope),* }
            }
        }
    };
}

causes! {
    Snagged         "snagged",           Local,    ["contact", "path"];
    NavmeshMismatch "navmesh-mismatch",  Local,    ["contact", "path"];
    Jam             "jam",               Local,    ["want"];
    ForcesCancel    "forces-cancel",     Local,    ["forces"];
    Orbit           "orbit",             Local,    ["goal"];
    RetryLoop       "retry-loop",        Local,    ["goal", "path"];
    FlipFlop        "flip-flop",         Local,    ["goal"];
    Replanning      "replanning",        Local,    ["goal", "path"];
    Unreachable     "unreachable",       Local,    ["goal", "path"];
    WaitingForPath  "waiting-for-path",  Anywhere, ["path"];
    OffNavmesh      "off-navmesh",       Local,    ["on_navmesh"];
    FellOutOfWorld  "fell-out-of-world", Local,    [];
    NoIntent        "no-intent",         Anywhere, ["goal", "hold"];
    StuckOnLink     "stuck-on-link",     Local,    ["link"];
    BlockedByObject "blocked-by-object", Local,    ["contact"];
    Overshoot       "overshoot",         Anywhere, ["path"];
    MoveNotApplied  "move-not-applied",  Anywhere, ["goal", "contact"];
    Creeping        "creeping",          Anywhere, ["goal", "want"];
    FutileFight     "futile-fight",      Anywhere, ["target"];
    EndlessHold     "endless-hold",      Anywhere, ["hold"];
    DeathLoop       "death-loop",        Local,    ["alive"];
    InvalidPosition "invalid-position",  Anywhere, [];
    Unknown         "unknown",           Local,    [];
}

/// Where the fault behind a cause lies, which decides whether two incidents are one problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scope {
    /// At one place of the level.
    Local,
    /// In the AI, so it strikes wherever the bot happens to be.
    Anywhere,
}

impl Cause {
    /// `None` for a cause that a later version added.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|cause| cause.name() == name)
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
