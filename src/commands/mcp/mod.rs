//! The Model Context Protocol. `questions` says what each tool takes, and `answers` does what it does.

mod answers;
mod questions;
mod reach;

use std::process::ExitCode;

use anyhow::Result;
use base64::{Engine, prelude::BASE64_STANDARD};
use botscope_store::Location;
use reach::Reach;
use rmcp::{
    ServerHandler, ServiceExt,
    handler::server::wrapper::Parameters,
    model::{CallToolResult, ContentBlock, Implementation, ServerCapabilities, ServerConfig},
    tool, tool_handler, tool_router,
};
use serde_json::Value;

/// Let a coding assistant read recordings, over the Model Context Protocol on standard input and output
#[derive(clap::Args)]
#[command(after_help = "Examples, as the command of an MCP server in the assistant's settings:
  botscope mcp
  botscope mcp match-1
  botscope mcp http://127.0.0.1:7878")]
pub struct Args {
    /// The recording to answer about unless told another, a folder of recordings, or a server [default: here]
    #[arg(value_name = "REC")]
    location: Option<Location>,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let tools = Tools(Reach::new(args.location)?);
    let runtime = tokio::runtime::Runtime::new()?;
    let served =
        runtime.block_on(async { anyhow::Ok(tools.serve(rmcp::transport::stdio()).await?.waiting().await?) });
    // Nobody waits for an answer that is still being worked on.
    runtime.shutdown_background();
    served.map(|_| ExitCode::SUCCESS)
}

struct Tools(Reach);

#[tool_router]
impl Tools {
    /// List the recordings, newest first. The other tools take each one's `recording`.
    #[tool(annotations(read_only_hint = true))]
    async fn list_sessions(&self, Parameters(question): Parameters<questions::Sessions>) -> CallToolResult {
        self.json(|reach| answers::sessions(reach, question)).await
    }

    /// List the times when a bot was stuck, longest first, each with its cause, evidence and what to try.
    #[tool(annotations(read_only_hint = true))]
    async fn list_incidents(&self, Parameters(question): Parameters<questions::Incidents>) -> CallToolResult {
        self.json(|reach| answers::incidents(reach, question)).await
    }

    /// Explain a bot at a moment: what it was running, why, the options that lost, and its blackboard.
    #[tool(annotations(read_only_hint = true))]
    async fn explain(&self, Parameters(question): Parameters<questions::Explain>) -> CallToolResult {
        self.json(|reach| answers::explain(reach, question)).await
    }

    /// Find the spans of time in which a condition held for a bot.
    #[tool(annotations(read_only_hint = true))]
    async fn find(&self, Parameters(question): Parameters<questions::Find>) -> CallToolResult {
        self.json(|reach| answers::find(reach, question)).await
    }

    /// Compare two runs of one scenario: where they first part ways, and which incidents are fixed or new.
    #[tool(annotations(read_only_hint = true))]
    async fn diff(&self, Parameters(question): Parameters<questions::Diff>) -> CallToolResult {
        self.json(|reach| answers::diff(reach, question)).await
    }

    /// Draw a moment of a recording.
    #[tool(annotations(read_only_hint = true))]
    async fn picture(&self, Parameters(question): Parameters<questions::Picture>) -> CallToolResult {
        self.answer(|reach| {
            let (png, warnings) = answers::picture(reach, question)?;
            let image = ContentBlock::image(BASE64_STANDARD.encode(png), "image/png");
            Ok([image].into_iter().chain(warnings.into_iter().map(ContentBlock::text)).collect())
        })
        .await
    }
}

impl Tools {
    async fn json(&self, work: impl FnOnce(&Reach) -> Result<Value> + Send + 'static) -> CallToolResult {
        self.answer(|reach| Ok(vec![ContentBlock::text(work(reach)?.to_string())])).await
    }

    /// A failure is the tool's result and not the protocol's, so that the assistant reads it.
    async fn answer(
        &self,
        work: impl FnOnce(&Reach) -> Result<Vec<ContentBlock>> + Send + 'static,
    ) -> CallToolResult {
        let reach = self.0.clone();
        match tokio::task::spawn_blocking(move || work(&reach))
            .await
            .unwrap_or_else(|panic| Err(panic.into()))
        {
            Ok(content) => CallToolResult::success(content),
            Err(error) => CallToolResult::error(vec![ContentBlock::text(format!("{error:#}"))]),
        }
    }
}

#[tool_handler]
impl ServerHandler for Tools {
    fn get_info(&self) -> ServerConfig {
        let instructions = "Botscope reads recordings of game bots. Times are seconds from a recording's first \
            frame. `game_position` is in the game's own coordinates, and `position` in metres with y up.";
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("botscope", env!("CARGO_PKG_VERSION")))
            .with_instructions(instructions)
    }
}
