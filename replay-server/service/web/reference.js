// The OpenAPI document, for people.

import { ROOT, all, get } from "./api.js";
import { fill, h, prose, table } from "./dom.js";

const SECTIONS = ["Sessions", "Inside a session", "Incidents", "Events", "Notes", "Video and clips", "Uploading", "Downloading", "Server"];

function typeOf(schema) {
  const name = schema.$ref?.split("/").pop();
  const choices = (schema.oneOf ?? schema.allOf)?.filter((choice) => choice.type !== "null");
  if (name) return h("a", { href: `#${name}` }, name.replace("_", " of "));
  if (choices) return choices.map((choice, index) => [index > 0 && ", ", typeOf(choice)]);
  if (schema.enum) return schema.enum.join(" | ");
  if (schema.items) return ["list of ", typeOf(schema.items)];
  return [schema.type ?? "any"].flat().join(" or ");
}

const cells = (...contents) => h("tr", contents.map((content) => h("td", content)));

const fieldRow = ([name, schema, isRequired, text]) => cells([h("code", name), isRequired && h("span.required", "required")], typeOf(schema), prose(text));

const fields = (rows) => rows.length > 0 && table(["Name", "Type", ""], rows.map(fieldRow));

const causeRow = ({ cause, needs }) => cells(h("code", cause), needs.length ? needs.map((name, index) => [index > 0 && ", ", h("code", name)]) : "Positions alone");

function bodyOf({ content = {} }) {
  return Object.entries(content).map(([kind, { schema }]) => (kind.endsWith("json") ? typeOf(schema) : h("code", kind)));
}

function operation({ method, path, summary, description, parameters = [], requestBody, responses, operationId }) {
  const successes = Object.entries(responses).filter(([status]) => status.startsWith("2"));
  return h(
    "details",
    { id: operationId },
    h("summary", h(`span.method.${method}`, method.toUpperCase()), h("code", path.slice(ROOT.length)), h("span.faint", prose(summary))),
    description && h("p", prose(description)),
    fields(parameters.map((it) => [it.name, it.schema, it.required, it.description])),
    requestBody && h("p", "Takes ", bodyOf(requestBody)),
    successes.map(([status, response]) => h("p", `Answers ${status} `, bodyOf(response), response.description && [": ", prose(response.description)])),
  );
}

function type([name, schema]) {
  const parts = schema.allOf ?? [schema];
  const properties = parts.flatMap((part) => Object.entries(part.properties ?? {}));
  const describe = (property) => property.description ?? property.oneOf?.find((it) => it.description)?.description;
  return h(
    "details",
    { id: name },
    h("summary", h("code", name.replace("_", " of ")), h("span.faint", prose(schema.description))),
    parts.filter((part) => !part.properties).map((part) => h("p", parts.length > 1 && "The fields of ", typeOf(part))),
    fields(properties.map(([name, property]) => [name, property, parts.some((part) => part.required?.includes(name)), describe(property)])),
  );
}

export async function show(main) {
  document.title = "API · Botscope";
  const { info, paths, components } = await get("/openapi.json");
  const causes = await all("/causes");
  const operations = Object.entries(paths).flatMap(([path, item]) => Object.entries(item).map(([method, it]) => ({ ...it, method, path })));
  const tags = new Set([...SECTIONS, ...operations.flatMap((it) => it.tags)]);
  fill(
    main,
    h(
      "article.reference",
      h("h1", `API ${info.version}`),
      h("p", "Every route is under ", h("code", ROOT), ". ", prose(info.description), " An error is a ", typeOf({ $ref: "Problem" }), "."),
      h("pre", `curl -H "Authorization: Bearer $BOTSCOPE_TOKEN" "${location.origin}${ROOT}/incidents?cause=jam&min_seconds=5"`),
      h("p", h("a", { href: `${ROOT}/openapi.json` }, "The OpenAPI document")),
      [...tags].map((tag) => [h("h2", tag), operations.filter((it) => it.tags.includes(tag)).map(operation)]),
      h("h2", { id: "causes" }, "Causes"),
      table(["Cause", "What a trace needs to reveal it"], causes.map(causeRow)),
      h("h2", "Types"),
      Object.entries(components.schemas).map(type),
    ),
  );
  const reveal = () => {
    const target = document.getElementById(location.hash.slice(1));
    if (target) Object.assign(target, { open: true }).scrollIntoView();
  };
  addEventListener("hashchange", reveal);
  reveal();
}
