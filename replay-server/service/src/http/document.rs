//! The OpenAPI document, which is also what decides the parameters that a route takes.

use std::{collections::HashMap, sync::Arc};

use axum::{
    Json,
    extract::{MatchedPath, Query, Request, State},
    http::Method,
    middleware::Next,
    response::{IntoResponse, Response},
};
use botscope_api::{Problem, ROOT};
use botscope_diagnose::CAUSES;
use serde_json::{Map, Value, json};
use utoipa::{PartialSchema, openapi::OpenApi};

use super::{access, body};
use crate::error::{PROBLEM, Result, require};

pub struct Document {
    json: Value,
    /// The query parameters of each method and path.
    parameters: HashMap<(String, String), Vec<String>>,
}

impl Document {
    /// Adds what all routes have in common.
    pub fn new(routes: OpenApi) -> Self {
        let mut json = json!(routes);
        mark_unsigned(&mut json);
        name_the_causes(&mut json);
        json["info"] = json!({
            "title": "Botscope",
            "version": env!("CARGO_PKG_VERSION"),
            "description": "A list takes `limit` and `cursor`, and answers with `items` and the `next` cursor. \
                An unknown or malformed parameter is an error that names it. Seconds count from a session's first frame.",
        });
        // An error and a group of incidents are both called `Problem`, and the error had the name first.
        let schemas = &mut json["components"]["schemas"];
        schemas["DiagnosedProblem"] = json!(botscope_diagnose::Problem::schema());
        schemas["Overview"]["properties"]["problems"]["items"]["$ref"] =
            json!("#/components/schemas/DiagnosedProblem");
        schemas["Problem"] = json!(Problem::schema());
        name_the_items(schemas);
        json["components"]["securitySchemes"] = json!({ "token": { "type": "http", "scheme": "bearer" } });
        let problem = |description| {
            let content = json!({ PROBLEM: { "schema": { "$ref": "#/components/schemas/Problem" } } });
            json!({ "description": description, "content": content })
        };

        let (mut paths, mut parameters) = (Map::new(), HashMap::new());
        for (route, mut item) in entries(json["paths"].take()) {
            let path = format!("{ROOT}{route}");
            for (method, operation) in item.as_object_mut().into_iter().flatten() {
                operation["responses"]["4XX"] = problem("The request was refused");
                operation["responses"]["5XX"] = problem("The server is stopping, or its disk is full");
                if !access::OPEN.contains(&&*route) {
                    operation["security"] = json!([{ "token": [] }, {}]);
                }
                parameters.insert((method.to_uppercase(), path.clone()), query_names(operation));
            }
            paths.insert(path, item);
        }
        json["paths"] = paths.into();
        Self { json, parameters }
    }

    pub fn reply(&self) -> Response {
        Json(&self.json).into_response()
    }

    /// Another route to the same things that takes a parameter, such as one session's incidents for those of all.
    fn elsewhere(&self, name: &String, path: &str) -> Option<&str> {
        let is_alike = |other: &str| other != path && other.rsplit('/').next() == path.rsplit('/').next();
        let takers = self.parameters.iter().filter(|(_, known)| known.contains(name));
        takers.map(|((_, other), _)| &**other).filter(|other| is_alike(other)).min()
    }

    fn check(&self, path: &str, request: &Request) -> Result<()> {
        let method = if request.method() == Method::HEAD { "GET" } else { request.method().as_str() };
        let Some(known) = self.parameters.get(&(method.to_owned(), path.to_owned())) else { return Ok(()) };
        let Query(given) = Query::<Vec<(String, String)>>::try_from_uri(request.uri()).unwrap_or_default();
        for (index, (name, _)) in given.iter().enumerate() {
            let takes = if known.is_empty() { "none".to_owned() } else { known.join(", ") };
            require!(
                known.contains(name),
                BAD_REQUEST,
                "{name}: there is no such parameter; this route takes {takes}{}",
                self.elsewhere(name, path).map_or(String::new(), |other| format!(". Use it on {other}"))
            );
            require!(given[..index].iter().all(|it| it.0 != *name), BAD_REQUEST, "{name}: it is given twice");
        }
        Ok(())
    }
}

pub async fn check_parameters(
    State(document): State<Arc<Document>>,
    path: MatchedPath,
    request: Request,
    next: Next,
) -> Response {
    match document.check(path.as_str(), &request) {
        Ok(()) => next.run(request).await,
        Err(error) => {
            body::discard(request.into_body()).await;
            error.into_response()
        }
    }
}

/// utoipa calls a `u64` an `int64`, which half of all seeds are not.
fn mark_unsigned(json: &mut Value) {
    if json["format"] == "int64" && json["minimum"].as_f64() >= Some(0.0) {
        json["format"] = "uint64".into();
    }
    match json {
        Value::Object(fields) => fields.values_mut().for_each(mark_unsigned),
        Value::Array(items) => items.iter_mut().for_each(mark_unsigned),
        _ => {}
    }
}

/// A comment that links to the list of causes gets the list itself.
fn name_the_causes(json: &mut Value) {
    const LINK: &str = "[`CAUSES`](crate::CAUSES)";
    match json {
        Value::String(text) if text.contains(LINK) => {
            *text = text.replace(LINK, &CAUSES.map(|(cause, _)| format!("`{cause}`")).join(", "));
        }
        Value::Object(fields) => fields.values_mut().for_each(name_the_causes),
        Value::Array(items) => items.iter_mut().for_each(name_the_causes),
        _ => {}
    }
}

/// utoipa spells the items of `Page_Note` out in place, and may leave `Note` itself out.
fn name_the_items(schemas: &mut Value) {
    for page in entries(schemas.clone()).keys() {
        let Some(item) = page.strip_prefix("Page_") else { continue };
        let items = &mut schemas[page]["properties"]["items"]["items"];
        let spelled = std::mem::replace(items, json!({ "$ref": format!("#/components/schemas/{item}") }));
        if schemas.get(item).is_none() {
            schemas[item] = spelled;
        }
    }
}

fn entries(object: Value) -> Map<String, Value> {
    if let Value::Object(entries) = object { entries } else { Map::new() }
}

fn query_names(operation: &Value) -> Vec<String> {
    let parameters = operation["parameters"].as_array().into_iter().flatten();
    parameters
        .filter(|it| it["in"] == "query")
        .filter_map(|it| it["name"].as_str().map(str::to_owned))
        .collect()
}
