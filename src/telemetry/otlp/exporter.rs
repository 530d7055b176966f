//! Builds the exporter, with TLS if its endpoint is `https`. The crate reads the other variables.

use std::error::Error;
use std::time::Duration;

use hyper_rustls::HttpsConnectorBuilder;
use opentelemetry_http::hyper::HyperClient;
use opentelemetry_otlp::tonic_types::transport::{ClientTlsConfig, Identity};
use opentelemetry_otlp::{SpanExporter, WithHttpConfig, WithTonicConfig};
use rustls::crypto::ring;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::{ClientConfig, RootCertStore};

use super::variables::{Variable, exporter_variable};

/// The specification's default.
const DEFAULT_TIMEOUT_MS: u64 = 10_000;

type Built<T> = Result<T, Box<dyn Error + Send + Sync>>;

/// Our own certificate and its key, in PEM, for a collector that asks for one.
struct ClientIdentity {
    certificates: Vec<u8>,
    key: Vec<u8>,
}

pub fn build() -> Built<SpanExporter> {
    let exporter = SpanExporter::builder();
    if exporter_variable("ENDPOINT").and_then(|url| url.scheme()).as_deref() != Some("https") {
        return Ok(exporter.build()?);
    }
    let (roots, identity) = (trusted_roots()?, client_identity()?);
    if exporter_variable("PROTOCOL").is_some_and(|protocol| protocol.is("grpc")) {
        let mut tls = ClientTlsConfig::new().trust_anchors(roots.roots);
        if let Some(ClientIdentity { certificates, key }) = identity {
            tls = tls.identity(Identity::from_pem(certificates, key));
        }
        return Ok(exporter.with_tonic().with_tls_config(tls).build()?);
    }

    #[expect(deprecated, reason = "ring has no post-quantum key exchange, but is quick to build")]
    let tls = ClientConfig::builder_with_provider(ring::default_provider().into());
    let tls = tls.with_safe_default_protocol_versions()?.with_root_certificates(roots);
    let tls = match identity {
        Some(ClientIdentity { certificates, key }) => tls.with_client_auth_cert(
            CertificateDer::pem_slice_iter(&certificates).collect::<Result<_, _>>()?,
            PrivateKeyDer::from_pem_slice(&key)?,
        )?,
        None => tls.with_no_client_auth(),
    };
    let connector = HttpsConnectorBuilder::new().with_tls_config(tls).https_only().enable_http1();
    let timeout = exporter_variable("TIMEOUT").and_then(|time| time.value.parse().ok());
    let timeout = Duration::from_millis(timeout.unwrap_or(DEFAULT_TIMEOUT_MS));
    let client = HyperClient::new(connector.build(), timeout, None);
    Ok(exporter.with_http().with_http_client(client).build()?)
}

/// Those in the file that `CERTIFICATE` names, or else the system's.
fn trusted_roots() -> Result<RootCertStore, String> {
    let mut roots = RootCertStore::empty();
    let Some(file) = exporter_variable("CERTIFICATE") else {
        roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
        if roots.is_empty() {
            tracing::warn!("this system trusts no certificate; set OTEL_EXPORTER_OTLP_CERTIFICATE");
        }
        return Ok(roots);
    };
    roots.add_parsable_certificates(CertificateDer::pem_slice_iter(&read(&file)?).flatten());
    if roots.is_empty() { Err(file.refusal("a PEM file of certificates")) } else { Ok(roots) }
}

fn client_identity() -> Result<Option<ClientIdentity>, String> {
    match (exporter_variable("CLIENT_CERTIFICATE"), exporter_variable("CLIENT_KEY")) {
        (Some(certificates), Some(key)) => {
            Ok(Some(ClientIdentity { certificates: read(&certificates)?, key: read(&key)? }))
        }
        (Some(one), None) | (None, Some(one)) => {
            Err(one.refusal("one of a pair, CLIENT_CERTIFICATE and CLIENT_KEY"))
        }
        (None, None) => Ok(None),
    }
}

fn read(file: &Variable) -> Result<Vec<u8>, String> {
    std::fs::read(&file.value)
        .map_err(|error| file.refusal(&format!("a file that can be read ({error})")))
}
