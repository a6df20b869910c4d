//! Signing in and out in a browser.

use serde_json::json;

use crate::{
    browser::Browser,
    play::Play,
    site::{Site, WRITE_TOKEN},
};

pub fn sign_in(browser: &Browser, url: &str) {
    browser.open(url);
    browser.type_in("[name=token]", &format!("{WRITE_TOKEN}\n"));
    browser.see("#account", "Sign out");
}

#[test]
fn signing_out_leaves_nothing_to_back_or_to_another_tab() {
    let (Some(browser), site) = (Browser::start(), Site::with_tokens()) else { return };
    let other = browser.new_tab();
    sign_in(&browser, &site.url());
    browser.see(".empty code", "BOTSCOPE_TOKEN");
    let route = site.import(&Play::new(8));
    browser.see("tbody", "yard");

    browser.new_tab();
    browser.open(&(site.url() + route.as_str()));
    browser.see(".incidents", "pusher");
    browser.click("nav a", "Hotspots");
    browser.click("#account button", "Sign out");
    browser.see("h1", "Sign in");
    browser.back();
    browser.wait_for(&format!("location.pathname == '{route}'"));
    browser.see("h1", "Sign in");
    browser.go_to_tab(&other);
    browser.see("h1", "Sign in");
}

#[test]
fn a_copy_of_the_cookie_ends_with_its_sign_in_and_with_no_other() {
    let mut site = Site::with_tokens();
    let [ended, kept] = [(); 2].map(|()| {
        let reply = site.bare("POST", "/access", &[], json!({ "token": WRITE_TOKEN }).to_string());
        reply.header("set-cookie").split_once(';').unwrap().0.to_owned()
    });
    assert_eq!(site.bare("DELETE", "/access", &[("cookie", &ended)], "").status, 204);
    site.restart();
    assert_eq!(
        [ended, kept].map(|cookie| site.bare("GET", "/sessions", &[("cookie", &cookie)], "").status),
        [401, 200]
    );
}

#[test]
fn two_servers_on_one_host_keep_a_sign_in_each() {
    let Some(browser) = Browser::start() else { return };
    let sites = [Site::with_tokens(), Site::with_tokens()];
    sites.iter().for_each(|site| sign_in(&browser, &site.url()));
    browser.click("#account button", "Sign out");
    browser.see("h1", "Sign in");
    browser.open(&sites[0].url());
    browser.see("h1", "No sessions yet");
}
