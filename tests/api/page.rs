//! How the page and the explorer are served. tests/browser tests what they do.

use std::collections::BTreeSet;

use crate::helper::*;

/// Each text that stands between `start` and the next double quote.
fn quoted<'a>(text: &'a str, start: &'a str) -> impl Iterator<Item = &'a str> {
    text.split(start).skip(1).filter_map(|rest| rest.split('"').next())
}

/// Loads a page, and all that it or its modules name. Returns the assets' names.
fn load(server: &Server, path: &str) -> BTreeSet<String> {
    let reply = server.get(path);
    assert_eq!(reply.headers()["content-type"], "text/html; charset=utf-8");
    let policy = reply.headers()["content-security-policy"].to_str().unwrap().to_owned();
    assert!(policy.starts_with("default-src 'none'; script-src 'self'; style-src 'self';"));
    assert!(!policy.contains("unsafe") && !policy.contains("http") && !policy.contains('*'));

    let html = ok(reply);
    let mut waiting: Vec<_> = quoted(&html, "\"assets/").map(String::from).collect();
    let mut loaded = BTreeSet::new();
    while let Some(name) = waiting.pop() {
        let reply = server.get(&format!("/assets/{name}"));
        let kind = reply.headers()["content-type"].to_str().unwrap().to_owned();
        let expected = [(".js", "text/javascript"), (".css", "text/css"), (".svg", "image/svg")];
        let matches = |(end, start)| name.ends_with(end) && kind.starts_with(start);
        assert!(expected.into_iter().any(matches), "{name} is {kind}");
        let text = ok(reply);
        if loaded.insert(name) {
            let imports = quoted(&text, " from \"./").filter(|&name| name != "types.js");
            waiting.extend(imports.map(String::from));
        }
    }
    loaded
}

#[test]
fn the_page_comes_with_all_that_it_loads() {
    let loaded = load(&Server::start(), "/");
    let folder =
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src/http/assets/page")).unwrap();
    let mut files: BTreeSet<_> =
        folder.map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
    files.retain(|name| !["mod.rs", "index.html", "types.d.ts"].contains(&name.as_str()));
    assert_eq!(loaded, files);
}

#[test]
fn the_explorer_comes_with_swagger_ui_and_no_source_maps() {
    let server = Server::start();
    assert!(load(&server, "/docs").contains("swagger-ui.css"));
    assert!(ok(server.get("/assets/swagger-ui-bundle.js")).contains("SwaggerUIBundle"));
    problem(server.get("/assets/swagger-ui.css.map"), 404, "not_found");
    assert_eq!(server.get("/docs/").url().path(), "/docs");
}

#[test]
fn a_setting_turns_the_page_off_and_leaves_the_explorer() {
    let server = Server::with(&[("page", "false")]);
    problem(server.get("/"), 404, "not_found");
    problem(server.get("/assets/main.js"), 404, "not_found");
    assert!(load(&server, "/docs").contains("explorer.js"));
}

#[test]
fn a_file_that_the_browser_has_is_not_sent_again() {
    let server = Server::start();
    let tag = server.get("/assets/main.js").headers()["etag"].clone();
    let again = |path| server.client.get(server.url(path)).header("if-none-match", &tag).send();
    assert_eq!(again("/assets/main.js").unwrap().status(), 304);
    assert_eq!(again("/assets/api.js").unwrap().status(), 200);
}

#[test]
fn logs_name_the_routes() {
    let server = Server::start();
    for (path, route) in [("/", "/"), ("/docs", "/docs"), ("/assets/main.js", "/assets/")] {
        ok(server.get(path));
        assert_eq!(server.event(|_| true)["route"], route);
    }
    problem(server.post("/", ""), 405, "method_not_allowed");
}
