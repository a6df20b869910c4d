/// Keeps a value, and says whether it differs from the one kept before.
pub(super) fn has_changed<T: PartialEq + Copy>(held: &mut Option<T>, value: T) -> bool {
    held.replace(value) != Some(value)
}
