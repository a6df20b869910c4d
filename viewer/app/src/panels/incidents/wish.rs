//! What a click in the list asks for. It is granted once the list has been drawn.

use botscope_diagnose::{Incident, NearMiss};

pub enum Wish {
    Open(Incident),
    OpenNearMiss(NearMiss),
    Seek(f64),
    Export(Incident),
    Keep(Incident),
}
