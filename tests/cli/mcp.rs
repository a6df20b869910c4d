//! `botscope mcp`, through the SDK's own client.

use std::process::Stdio;

use base64::{Engine, prelude::BASE64_STANDARD};
use botscope_service::{Config, Server};
use rmcp::{
    RoleClient, ServiceExt,
    model::{CallToolRequestParams, CallToolResult},
    service::RunningService,
};
use serde_json::{Value, json};
use tokio::process::{Child, Command};

use crate::{files::stuck_trace, find::hungry_trace, run::Desk};

struct Assistant {
    client: RunningService<RoleClient, ()>,
    process: Child,
}

impl Assistant {
    async fn start(desk: &Desk, args: &[&str]) -> Self {
        let mut command = Command::from(desk.command(args));
        let mut process =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).kill_on_drop(true).spawn().unwrap();
        let pipes = (process.stdout.take().unwrap(), process.stdin.take().unwrap());
        Self { client: ().serve(pipes).await.unwrap(), process }
    }

    async fn call(&self, tool: &'static str, arguments: Value) -> CallToolResult {
        let request = CallToolRequestParams::new(tool).with_arguments(arguments.as_object().unwrap().clone());
        self.client.call_tool(request).await.unwrap()
    }

    async fn json(&self, tool: &'static str, arguments: Value) -> Value {
        let result = self.call(tool, arguments).await;
        assert_eq!(result.is_error, Some(false), "{result:?}");
        serde_json::from_str(&result.content[0].as_text().unwrap().text).unwrap()
    }

    async fn refusal(&self, tool: &'static str, arguments: Value) -> String {
        let result = self.call(tool, arguments).await;
        assert_eq!(result.is_error, Some(true), "{result:?}");
        result.content[0].as_text().unwrap().text.clone()
    }
}

#[tokio::test]
async fn an_assistant_gets_what_the_commands_print_and_changes_nothing() {
    let desk = Desk::new();
    desk.write("stuck.jsonl", stuck_trace());
    desk.write("hungry.jsonl", hungry_trace("ammo"));
    let mut assistant = Assistant::start(&desk, &["mcp", "stuck.jsonl"]).await;
    let tools = assistant.client.list_all_tools().await.unwrap();
    assert!(tools.iter().all(|tool| tool.annotations.as_ref().unwrap().read_only_hint == Some(true)));
    assert!(tools.iter().all(|tool| tool.description.is_some()));
    assert_eq!(assistant.json("list_sessions", json!({})).await["sessions"][0]["recording"], "stuck.jsonl");

    let incident = assistant.json("list_incidents", json!({})).await["incidents"][0].take();
    let why = desk.json(&["why", "stuck.jsonl", "--at", "5", "--json"]);
    assert_eq!(incident, why["incidents"][0]);
    let explained = assistant.json("explain", json!({"seconds": 5, "bot": incident["bot"]})).await;
    assert_eq!(explained["moments"][0], why["moments"][0]);

    let question = json!({"recording": "hungry.jsonl", "where": "blackboard.ammo == 0", "for": 3});
    assert_eq!(assistant.json("find", question).await["spans"][0]["start_frame"], 20);
    assert!(assistant.refusal("find", json!({"where": "helth < 3"})).await.contains("Did you mean health?"));
    assert!(assistant.refusal("explain", json!({"seconds": 9999})).await.contains("past the end"));

    desk.write("short.jsonl", String::from_iter(stuck_trace().split_inclusive('\n').take(10)));
    let mut diff = assistant.json("diff", json!({"before": "short.jsonl", "after": "stuck.jsonl"})).await;
    assert_eq!(diff.as_object_mut().unwrap().remove("totals").unwrap()["new"], 1);
    assert_eq!(diff, desk.json(&["diff", "short.jsonl", "stuck.jsonl", "--json"]));

    for question in
        [json!({"seconds": 5, "bot": incident["bot"]}), json!({"seconds": 5, "incident": incident["id"]})]
    {
        let result = assistant.call("picture", question).await;
        let image = result.content[0].as_image().unwrap_or_else(|| panic!("{result:?}"));
        let png = BASE64_STANDARD.decode(&image.data).unwrap();
        assert_eq!((&png[1..4], &png[16..20]), (&b"PNG"[..], &960_u32.to_be_bytes()[..]));
    }
    assert!(!desk.path("stuck.jsonl.recording").exists());

    assistant.client.cancel().await.unwrap();
    assert!(assistant.process.wait().await.unwrap().success());
}

#[test]
fn the_sessions_of_its_own_server_are_in_reach_and_no_other() {
    let desk = Desk::new();
    let [server, other] = ["data", "other"].map(|name| Server::start(Config::new(desk.path(name))).unwrap());
    desk.write("hungry.jsonl", hungry_trace("ammo"));
    desk.run(&["import", "hungry.jsonl", "--out", "match"]);
    let [url, elsewhere] = [&server, &other].map(|it| desk.run(&["upload", "match", "--server", &it.url()]));
    tokio::runtime::Runtime::new().unwrap().block_on(async {
        let assistant = Assistant::start(&desk, &["mcp", &server.url()]).await;
        let session = assistant.json("list_sessions", json!({"level": "yard"})).await["sessions"][0].take();
        assert_eq!(session["recording"], url.trim());
        for name in [&session["recording"], &session["id"]] {
            assert_eq!(
                assistant.json("find", json!({"recording": name, "where": "x > 30"})).await["total"],
                1
            );
        }
        assert!(assistant.refusal("list_incidents", json!({})).await.contains("list_sessions"));
        let refusal = assistant.refusal("list_incidents", json!({"recording": elsewhere.trim()})).await;
        assert!(refusal.contains("was not started with"), "{refusal}");
    });
}
