//! A verdict as JUnit XML, which most CI services show as tests.

use std::fmt::Write;

use quick_xml::escape::escape;

use super::verdict::{Check, Outcome, Verdict, with};

pub fn write(verdict: &Verdict) -> String {
    let suites = [suite("runs", &verdict.runs), suite("hotspots", &verdict.hotspots)].concat();
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"botscope\">\n{suites}</testsuites>\n"
    )
}

fn suite(name: &str, checks: &[Check]) -> String {
    let (tests, failures) = (checks.len(), with(checks, Outcome::Failed).count());
    let skipped = with(checks, Outcome::TooFewToTell).count();
    let mut xml = format!(
        "  <testsuite name=\"{name}\" tests=\"{tests}\" failures=\"{failures}\" errors=\"0\" skipped=\"{skipped}\">\n"
    );
    for check in checks {
        let message = escape(format!("{}: {}", check.word, check.detail));
        let body = match check.outcome {
            Outcome::Passed => String::new(),
            Outcome::TooFewToTell => format!("<skipped message=\"{message}\"/>"),
            Outcome::Failed => {
                let command = escape(check.command.as_deref().unwrap_or_default());
                format!("<failure message=\"{message}\">{message}\n{command}</failure>")
            }
        };
        let case = escape(&check.name);
        _ = writeln!(xml, "    <testcase classname=\"botscope.{name}\" name=\"{case}\">{body}</testcase>");
    }
    xml + "  </testsuite>\n"
}
