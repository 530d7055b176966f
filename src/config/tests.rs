use std::io::Write;

use super::*;

fn load(file: &str, variables: &[(&str, &str)]) -> Result<Settings, String> {
    let mut saved = tempfile::NamedTempFile::new().unwrap();
    saved.write_all(file.as_bytes()).unwrap();
    let variables = variables.iter().map(|(name, value)| (name.to_string(), value.to_string()));
    Settings::load(Some(saved.path()), variables, [("threads", "7".to_owned())])
        .map_err(|error| error.to_string())
}

#[test]
fn each_layer_overrides_the_one_before() {
    let file = "max_batches = 2\nmax_queued = 3\ncors_origins = ['https://a.test', '*']";
    let variables = [("NINEFOLD_MAX_QUEUED", "5"), ("NINEFOLD_THREADS", "6")];
    let settings = load(file, &variables).unwrap();
    assert_eq!(settings.max_upload_size, 4 << 30);
    assert_eq!((settings.max_batches, settings.max_queued, settings.threads), (2, 5, 7));
    assert_eq!(settings.cors_origins, ["https://a.test", "*"]);
}

#[test]
fn port_completes_an_address_that_has_none() {
    let listen =
        |address| load("", &[("PORT", "9000"), ("NINEFOLD_LISTEN", address)]).unwrap().listen;
    assert_eq!(load("", &[]).unwrap().listen, "127.0.0.1:8080");
    assert_eq!(listen("0.0.0.0"), "0.0.0.0:9000");
    assert_eq!(listen("::"), "[::]:9000");
    assert_eq!(listen("localhost"), "localhost:9000");
    assert_eq!(listen("[::1]:81"), "[::1]:81");
}

#[test]
fn an_empty_variable_is_unset_unless_empty_is_a_value() {
    let names = ["PORT", "NINEFOLD_LISTEN", "NINEFOLD_MAX_BATCHES", "NINEFOLD_METRICS_LISTEN"];
    let file = "max_batches = 2\nmetrics_listen = '127.0.0.1:9090'";
    let settings = load(file, &names.map(|name| (name, ""))).unwrap();
    assert_eq!(settings.listen, "127.0.0.1:8080");
    assert_eq!((settings.max_batches, settings.metrics_listen), (2, None));
}

#[test]
fn a_bad_setting_is_named() {
    for (file, variables, expected) in [
        ("max_batches = 0", vec![], "`max_batches`"),
        ("max_memory = '1 MB'", vec![], "from 16 MiB"),
        ("stall_timeout = 5", vec![], "`stall_timeout`"),
        ("max_bathes = 1", vec![], "did you mean `max_batches`"),
        ("[limits]\nmax_batches = 1", vec![], "unknown setting `limits`"),
        ("cors_origins = ['https://a.test/']", vec![], "`cors_origins`"),
        ("", vec![("NINEFOLD_MAX_UPLOAD_SIZE", "lots")], "NINEFOLD_MAX_UPLOAD_SIZE"),
        ("", vec![("NINEFOLD_THREDS", "2")], "did you mean NINEFOLD_THREADS"),
        ("", vec![("PORT", "http")], "PORT is \"http\""),
    ] {
        let message = load(file, &variables).unwrap_err();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn the_variables_of_a_kubernetes_service_are_no_error() {
    let variables = [("NINEFOLD_PORT", "tcp://10.0.0.1:80"), ("NINEFOLD_SERVICE_HOST", "x")];
    let ignored = load("", &variables).unwrap().ignored_variables;
    assert_eq!(ignored, ["NINEFOLD_PORT", "NINEFOLD_SERVICE_HOST"]);
}
