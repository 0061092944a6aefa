//! TLS, with libpq's meanings of `sslmode` and `sslrootcert`.

use std::sync::Arc;

use anyhow::{Context, ensure};
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::{WebPkiSupportedAlgorithms, aws_lc_rs, verify_tls12_signature, verify_tls13_signature};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::version::{TLS12, TLS13};
use rustls::{CertificateError, ClientConfig, DigitallySignedStruct, RootCertStore, SignatureScheme};
use tokio_postgres::config::{SslMode, SslNegotiation};
use tokio_postgres_rustls::MakeRustlsConnect;
use x509_cert::der::Decode;
use x509_cert::{Certificate, Version};

use super::parameters::Parameters;

/// Whether to encrypt, and whether the mode itself asks for a check of the certificate.
pub fn mode(parameters: &Parameters) -> anyhow::Result<(SslMode, bool)> {
    let modes = [
        ("prefer", (SslMode::Prefer, false)),
        ("allow", (SslMode::Prefer, false)),
        ("disable", (SslMode::Disable, false)),
        ("require", (SslMode::Require, false)),
        ("verify-ca", (SslMode::Require, true)),
        ("verify-full", (SslMode::Require, true)),
    ];
    parameters.choice("sslmode", &modes)
}

pub fn negotiation(parameters: &Parameters) -> anyhow::Result<SslNegotiation> {
    parameters.choice("sslnegotiation", &[("postgres", SslNegotiation::Postgres), ("direct", SslNegotiation::Direct)])
}

pub fn connector(parameters: &Parameters) -> anyhow::Result<MakeRustlsConnect> {
    let (v0, v1, v2, v3) = (("TLSv1", 0), ("TLSv1.1", 1), ("TLSv1.2", 2), ("TLSv1.3", 3));
    let allowed = parameters.choice("ssl_min_protocol_version", &[v0, v1, v2, v3])?
        ..=parameters.choice("ssl_max_protocol_version", &[v3, v2])?;
    let versions = [(v3, &TLS13), (v2, &TLS12)].into_iter().filter(|((_, minor), _)| allowed.contains(minor));
    let provider = aws_lc_rs::default_provider();
    let algorithms = provider.signature_verification_algorithms;
    let builder = ClientConfig::builder_with_provider(provider.into())
        .with_protocol_versions(&versions.map(|(_, version)| version).collect::<Vec<_>>())
        .context("ssl_min_protocol_version is above ssl_max_protocol_version")?;

    let ((mode, verifies), roots) = (mode(parameters)?, parameters.text("sslrootcert")?);
    ensure!(
        verifies || roots != Some("system"),
        "sslrootcert=system needs sslmode=verify-full, since anyone can get a certificate from a public authority"
    );
    let builder = if mode != SslMode::Disable && (verifies || roots.is_some()) {
        builder.with_root_certificates(trusted_roots(roots)?)
    } else {
        builder.dangerous().with_custom_certificate_verifier(Arc::new(AnyCertificate(algorithms)))
    };
    let mut config = builder.with_no_client_auth();
    config.enable_sni = parameters.choice("sslsni", &[("1", true), ("0", false)])?;
    if negotiation(parameters)? == SslNegotiation::Direct {
        config.alpn_protocols = vec![b"postgresql".into()];
    }
    Ok(MakeRustlsConnect::new(config))
}

fn trusted_roots(file: Option<&str>) -> anyhow::Result<RootCertStore> {
    let certificates = match file {
        None | Some("system") => rustls_native_certs::load_native_certs().certs,
        Some(path) => CertificateDer::pem_file_iter(path)
            .and_then(Iterator::collect)
            .with_context(|| format!("cannot read the sslrootcert file {path}"))?,
    };
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(certificates);
    ensure!(!roots.is_empty(), "found no certificate to trust; name a PEM file that has one with sslrootcert");
    Ok(roots)
}

/// Adds the way round to a refusal of a certificate's form, on which libpq is more lenient.
pub fn explain(error: anyhow::Error) -> anyhow::Error {
    let cause = error.chain().find_map(|cause| cause.downcast_ref::<std::io::Error>()?.get_ref()?.downcast_ref());
    match cause {
        Some(rustls::Error::InvalidCertificate(CertificateError::Other(_))) => error.context(
            "only an X.509 v3 certificate with subjectAltName and CA:FALSE can be checked; \
             issue one, or use sslmode=require without sslrootcert",
        ),
        _ => error,
    }
}

/// What `prefer` and `require` mean to libpq: encryption, with no check of who answers. The server must still hold
/// the certificate's key, or channel binding would prove nothing.
#[derive(Debug)]
struct AnyCertificate(WebPkiSupportedAlgorithms);

impl AnyCertificate {
    /// rustls cannot read X.509 v1, which the recipe in PostgreSQL's manual makes.
    fn verify_v1(&self, message: &[u8], der: &[u8], signed: &DigitallySignedStruct) -> Option<HandshakeSignatureValid> {
        let certificate = Certificate::from_der(der).ok()?.tbs_certificate;
        let key = certificate.subject_public_key_info.subject_public_key.as_bytes()?;
        let (_, algorithms) = self.0.mapping.iter().find(|(scheme, _)| *scheme == signed.scheme)?;
        let fits = algorithms.iter().any(|each| each.verify_signature(key, message, signed.signature()).is_ok());
        (certificate.version == Version::V1 && fits).then(HandshakeSignatureValid::assertion)
    }
}

impl ServerCertVerifier for AnyCertificate {
    fn verify_server_cert(
        &self,
        _: &CertificateDer,
        _: &[CertificateDer],
        _: &ServerName,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, rustls::Error> {
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        verify_tls12_signature(message, certificate, signature, &self.0)
            .or_else(|error| self.verify_v1(message, certificate, signature).ok_or(error))
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        verify_tls13_signature(message, certificate, signature, &self.0)
            .or_else(|error| self.verify_v1(message, certificate, signature).ok_or(error))
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.0.supported_schemes()
    }
}
