use std::process::Command;

use crate::run::Desk;

fn output(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().trim().to_owned()
}

#[test]
fn the_debian_package_declares_what_it_links_and_loads_and_holds_a_whole_program() {
    if Command::new("dpkg-shlibdeps").arg("--version").output().is_err() {
        return eprintln!("skipped: this system has no dpkg");
    }
    let desk = Desk::new();
    let mut script = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/deb"));
    let package = output(script.arg(desk.path("")).arg(env!("CARGO_BIN_EXE_botscope")));

    let depends = output(Command::new("dpkg-deb").args(["--field", &package, "Depends"]));
    assert!(["libavformat", "libc6", "libvulkan1"].iter().all(|name| depends.contains(name)), "{depends}");
    assert!(!depends.contains("-dev"), "{depends}");

    output(Command::new("dpkg-deb").args(["--extract", &package]).arg(desk.path("root")));
    let mut installed = Command::new(desk.path("root/usr/bin/botscope"));
    output(installed.args(["record", "--out", "match", "--seconds", "0.2"]).current_dir(desk.path("")));
    assert_eq!(desk.json(&["info", "match", "--json"])["frames"], 12);
    assert!(desk.path("root/usr/share/bash-completion/completions/botscope").exists());
    assert!(desk.path("root/usr/share/doc/botscope/c/detour_crowd.cpp").exists());
}
