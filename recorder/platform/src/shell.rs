//! Quoting the words of a command that the user will paste.

use std::sync::LazyLock;

/// Text as one word for the shell that this program was started from.
pub fn quoted(text: &str) -> String {
    static SHELL: LazyLock<Shell> = LazyLock::new(crate::users_shell);
    SHELL.quote(text)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shell {
    Posix,
    Cmd,
    PowerShell,
}

impl Shell {
    /// By the file's name, such as `pwsh.exe`.
    pub fn of_program(name: &str) -> Option<Self> {
        match name.to_lowercase().trim_end_matches(".exe") {
            "sh" | "bash" | "zsh" | "fish" => Some(Self::Posix),
            "cmd" => Some(Self::Cmd),
            "powershell" | "powershell_ise" | "pwsh" => Some(Self::PowerShell),
            _ => None,
        }
    }

    pub fn quote(self, text: &str) -> String {
        // No argument can hold a NUL.
        let text = text.replace('\0', " ");
        match self {
            Self::Posix => shlex::try_quote(&text).expect("only NUL is refused").into_owned(),
            _ if is_plain_on_windows(&text) => text,
            Self::Cmd => for_cmd(&text),
            Self::PowerShell => for_power_shell(&text),
        }
    }
}

fn is_plain_on_windows(text: &str) -> bool {
    // PowerShell splits `-a.b` and `-a:b` in two.
    let is_split = text.starts_with('-') && text.contains(['.', ':']);
    !text.is_empty() && !is_split && text.chars().all(|c| c.is_alphanumeric() || r"\/:._-+=".contains(c))
}

/// cmd fills in `%NAME%` even between quotes, so each `%` stands outside them, escaped. The program then reads
/// backslashes before a quote as escapes.
fn for_cmd(text: &str) -> String {
    let between_quotes = |run: &str| {
        let pieces =
            run.split('"').map(|piece| format!("{piece}{}", &piece[piece.trim_end_matches('\\').len()..]));
        format!("\"{}\"", Vec::from_iter(pieces).join("\"\""))
    };
    Vec::from_iter(text.split('%').map(between_quotes)).join("^%")
}

/// PowerShell takes curly quotes for straight ones.
fn for_power_shell(text: &str) -> String {
    let doubled =
        |c: char| "'\u{2018}\u{2019}\u{201a}\u{201b}".contains(c).then_some(c).into_iter().chain([c]);
    format!("'{}'", String::from_iter(text.chars().flat_map(doubled)))
}
