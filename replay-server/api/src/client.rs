//! Talking to one server.

use std::{ops::Range, time::Duration};

use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;
use ureq::{
    Agent, Body, RequestBuilder,
    http::{Response, StatusCode, Uri},
    tls::{RootCerts, TlsConfig},
};

use crate::{Error, Page, Paging, Problem, Result, Scope, Session, SessionFilter, proxy};

/// The environment variable that holds the token which clients send.
pub const TOKEN_VARIABLE: &str = "BOTSCOPE_TOKEN";

const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);
/// How long the server may be silent. It gives up on a question a little sooner.
const SILENCE_TIMEOUT: Duration = Duration::from_secs(35);
const LARGEST_ANSWER_BYTES: u64 = 512 << 20;

/// Every call blocks. Clones are cheap, and share their connections.
#[derive(Clone)]
pub struct Client {
    /// With no slash at its end.
    server: String,
    token: Option<String>,
    pub(crate) agent: Agent,
}

pub(crate) type Answer = Result<Response<Body>, ureq::Error>;

impl Client {
    /// `url` is the server's, or that of any page or session on it. The token is the environment's.
    pub fn new(url: &str) -> Result<Self> {
        let wrong =
            || Error::Address(format!("{url:?} is not a server's URL, such as http://127.0.0.1:7878"));
        let uri: Uri = url.trim().parse().map_err(|_| wrong())?;
        let (Some(scheme @ ("http" | "https")), Some(authority)) = (uri.scheme_str(), uri.authority()) else {
            return Err(wrong());
        };
        let config = Agent::config_builder()
            .http_status_as_error(false)
            .proxy(proxy::choose(scheme, authority.host(), |name| std::env::var(name).ok()))
            .tls_config(TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build())
            .timeout_connect(Some(CONNECT_TIMEOUT))
            .timeout_per_read(Some(SILENCE_TIMEOUT))
            .timeout_per_write(Some(SILENCE_TIMEOUT));
        let agent = config.build().into();
        let client = Self { server: format!("{scheme}://{authority}"), token: None, agent };
        Ok(client.with_token(std::env::var(TOKEN_VARIABLE).ok().as_deref()))
    }

    pub fn with_token(self, token: Option<&str>) -> Self {
        Self { token: token.map(str::trim).filter(|token| !token.is_empty()).map(str::to_owned), ..self }
    }

    pub fn server(&self) -> &str {
        &self.server
    }

    pub fn sessions(&self, scope: &Scope, filter: &SessionFilter, paging: &Paging) -> Result<Page<Session>> {
        self.get("/sessions", (scope, filter, paging))
    }

    /// Any route under `/api/v1`. `query` is a struct of parameters, or a tuple of them.
    pub(crate) fn get<T: DeserializeOwned>(&self, route: &str, query: impl Serialize) -> Result<T> {
        self.json(self.signed(self.agent.get(self.url(route))).query_pairs(pairs(query)).call())
    }

    /// Every page of a list.
    pub fn all<T: DeserializeOwned>(&self, route: &str, query: impl Serialize) -> Result<Vec<T>> {
        let (mut items, mut paging) = (Vec::new(), Paging::first(Paging::MOST));
        loop {
            let page: Page<T> = self.get(route, (&query, &paging))?;
            items.extend(page.items);
            paging.cursor = page.next;
            if paging.cursor.is_none() {
                return Ok(items);
            }
        }
    }

    pub(crate) fn url(&self, route: &str) -> String {
        format!("{}{}{route}", self.server, crate::ROOT)
    }

    pub(crate) fn signed<B>(&self, request: RequestBuilder<B>) -> RequestBuilder<B> {
        match &self.token {
            Some(token) => request.header("Authorization", format!("Bearer {token}")),
            None => request,
        }
    }

    pub(crate) fn json<T: DeserializeOwned>(&self, answer: Answer) -> Result<T> {
        serde_json::from_slice(&self.bytes(answer)?).map_err(|cause| self.strange(cause))
    }

    /// The range must not be empty.
    pub(crate) fn fetch(&self, url: &str, range: Range<u64>) -> Result<Vec<u8>> {
        let asked = format!("bytes={}-{}", range.start, range.end.saturating_sub(1));
        let bytes = self.bytes(self.signed(self.agent.get(url)).header("Range", &asked).call())?;
        if bytes.len() as u64 != range.end.saturating_sub(range.start) {
            return Err(self.strange(format!("it sent {} bytes for {asked}", bytes.len())));
        }
        Ok(bytes)
    }

    /// The body of an answer that is a success.
    pub(crate) fn bytes(&self, answer: Answer) -> Result<Vec<u8>> {
        let server = || self.server.clone();
        let lost = |cause| match cause {
            cause if cause.to_string().contains("UnknownIssuer") => Error::Address(format!(
                "{} has a certificate from an authority that this machine does not trust: add that to the \
                 system's certificates, or on Linux name its file in SSL_CERT_FILE",
                server()
            )),
            ureq::Error::Io(cause) => Error::Unreachable { server: server(), cause: cause.to_string() },
            ureq::Error::Http(_) => {
                Error::Address(format!("{TOKEN_VARIABLE} has characters that no token has"))
            }
            cause => Error::Unreachable { server: server(), cause: cause.to_string() },
        };
        let mut response = answer.map_err(lost)?;
        let body =
            response.body_mut().with_config().limit(LARGEST_ANSWER_BYTES).read_to_vec().map_err(lost)?;
        let status = response.status();
        match serde_json::from_slice::<Problem>(if status.is_success() { &[] } else { &body }) {
            Ok(Problem { status, detail, .. }) => Err(Error::Refused { server: server(), status, detail }),
            Err(_) if status.is_success() => Ok(body),
            // A proxy in front of a server that is down.
            Err(_) if status.is_server_error() => {
                Err(Error::Unreachable { server: server(), cause: status.to_string() })
            }
            Err(_) if status == StatusCode::PAYLOAD_TOO_LARGE => Err(Error::Address(format!(
                "a proxy in front of {} refuses a request of this size: it must allow 1 MiB or more",
                server()
            ))),
            Err(_) => Err(self.strange(status)),
        }
    }

    pub(crate) fn strange(&self, cause: impl ToString) -> Error {
        Error::Strange { server: self.server.clone(), cause: cause.to_string() }
    }
}

fn pairs(query: impl Serialize) -> Vec<(String, String)> {
    fn collect(value: Value, pairs: &mut Vec<(String, String)>) {
        match value {
            Value::Array(parts) => parts.into_iter().for_each(|part| collect(part, pairs)),
            Value::Object(fields) => {
                pairs.extend(fields.into_iter().filter_map(|(name, value)| match value {
                    Value::Null => None,
                    Value::String(text) => Some((name, text)),
                    other => Some((name, other.to_string())),
                }))
            }
            _ => {}
        }
    }
    let mut pairs = Vec::new();
    collect(serde_json::to_value(query).unwrap_or_default(), &mut pairs);
    pairs
}
