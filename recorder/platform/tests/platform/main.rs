use std::fs;

use botscope_platform::{Shell, is_stream, real_path, rename};

#[test]
fn words_are_quoted_for_each_shell() {
    for (word, posix, cmd, power_shell) in [
        ("match-1", "match-1", "match-1", "match-1"),
        ("", "''", r#""""#, "''"),
        (r"D:\Zoë\run", r#""D:\\Zoë\\run""#, r"D:\Zoë\run", r"D:\Zoë\run"),
        (r"my run\", r#""my run\\""#, r#""my run\\""#, r"'my run\'"),
        ("a&b;$(c)", "'a&b;$(c)'", r#""a&b;$(c)""#, "'a&b;$(c)'"),
        ("%PATH%", "'%PATH%'", r#"""^%"PATH"^%"""#, "'%PATH%'"),
        (r#"a\" & b"#, r#""a\\\" & b""#, r#""a\\"" & b""#, r#"'a\" & b'"#),
        ("Tom's ’", r#""Tom's ’""#, r#""Tom's ’""#, "'Tom''s ’’'"),
        ("-1.5", "-1.5", r#""-1.5""#, "'-1.5'"),
    ] {
        let quoted = [Shell::Posix, Shell::Cmd, Shell::PowerShell].map(|shell| shell.quote(word));
        assert_eq!(quoted, [posix, cmd, power_shell]);
    }
}

#[test]
fn a_shell_is_known_by_its_program() {
    let shells = ["CMD.EXE", "pwsh.exe", "bash.exe", "explorer.exe"].map(Shell::of_program);
    assert_eq!(shells, [Some(Shell::Cmd), Some(Shell::PowerShell), Some(Shell::Posix), None]);
}

#[test]
fn a_file_is_replaced_and_its_real_path_is_one_that_people_type() {
    let folder = tempfile::tempdir().unwrap();
    let [old, new] = ["old", "new"].map(|name| folder.path().join(name));
    fs::write(&old, "old").and_then(|()| fs::write(&new, "new")).unwrap();
    rename(&new, &old).unwrap();
    assert_eq!(fs::read_to_string(&old).unwrap(), "new");
    assert!(!real_path(&old).unwrap().to_string_lossy().contains('?'));
    assert!([&old, &new, folder.path()].iter().all(|path| !is_stream(path)));
    assert!(is_stream(if cfg!(windows) { "NUL" } else { "/dev/null" }.as_ref()));
}
