use super::{Op, Tape};
use crate::Quat;

/// One prop's part of a [`Draft`](crate::Draft). All of it is held.
#[derive(Debug)]
pub struct PropDraft<'a>(pub(super) &'a mut Tape);

impl PropDraft<'_> {
    /// How it is turned about y, from +x towards -z.
    #[inline]
    pub fn yaw(&mut self, radians: f32) -> &mut Self {
        self.0.op(Op::PropYaw(radians));
        self
    }

    /// How it is turned about any axis.
    #[inline]
    pub fn rotation(&mut self, rotation: impl Into<Quat>) -> &mut Self {
        let [x, y, z, w] = rotation.into();
        self.0.op(Op::PropRotation { w }).points([[x, y, z]]);
        self
    }

    /// Such as `open`, `shut`, `locked` or `moving`.
    #[inline]
    pub fn state(&mut self, state: Option<&str>) -> &mut Self {
        self.0.op(Op::PropState).text_or_null(state);
        self
    }

    /// Removes it, from this frame on.
    #[inline]
    pub fn leave(&mut self) -> &mut Self {
        self.0.op(Op::PropLeft);
        self
    }
}
