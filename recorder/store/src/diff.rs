//! Two recordings of one scenario.

use botscope_diagnose::{Diff, Side};

use crate::{Recording, Result};

/// Each is diagnosed with its own settings.
pub fn diff(before: &Recording, after: &Recording) -> Result<Diff> {
    let (old, new) = (before.incidents()?, after.incidents()?);
    let mut diff = botscope_diagnose::diff(
        Side { reader: before.reader(), incidents: &old },
        Side { reader: after.reader(), incidents: &new },
    )?;
    if before.settings()? != after.settings()? {
        diff.warnings
            .push("the runs keep different settings, so their incidents differ for that alone".into());
    }
    Ok(diff)
}
