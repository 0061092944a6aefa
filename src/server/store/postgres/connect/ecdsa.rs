//! ring, with the ECDSA signatures that it cannot check: those by a P-521 key, and those over SHA-512.

use std::sync::LazyLock;

use p521::ecdsa::signature::hazmat::PrehashVerifier;
use rustls::SignatureScheme;
use rustls::crypto::{CryptoProvider, WebPkiSupportedAlgorithms, ring};
use rustls::pki_types::{AlgorithmIdentifier, InvalidSignature, SignatureVerificationAlgorithm, alg_id};
use sha2::{Digest, Sha256, Sha384, Sha512};

pub static PROVIDER: LazyLock<CryptoProvider> = LazyLock::new(|| {
    #[allow(deprecated, reason = "rustls's other provider, AWS-LC, adds minutes to the first build")]
    let provider = ring::default_provider();
    let ring = provider.signature_verification_algorithms;
    let with_added = |scheme, of_ring: &[&'static dyn SignatureVerificationAlgorithm]| {
        let added = ADDED.iter().filter(|added| Some(added.hash.scheme) == scheme || scheme.is_none());
        &*of_ring.iter().copied().chain(added.map(|added| added as _)).collect::<Vec<_>>().leak()
    };
    let schemes = ring.mapping.iter().copied().chain([(SHA512.scheme, &[][..])]);
    let mapping: Vec<_> = schemes.map(|(scheme, of_ring)| (scheme, with_added(Some(scheme), of_ring))).collect();
    let algorithms = WebPkiSupportedAlgorithms { all: with_added(None, ring.all), mapping: mapping.leak() };
    CryptoProvider { signature_verification_algorithms: algorithms, ..provider }
});

/// TLS 1.3 takes only a scheme's first algorithm, which for SHA-512 must be P-521.
static ADDED: [Ecdsa; 5] = [
    Ecdsa { curve: P521, hash: SHA512 },
    Ecdsa { curve: P521, hash: SHA384 },
    Ecdsa { curve: P521, hash: SHA256 },
    Ecdsa { curve: P384, hash: SHA512 },
    Ecdsa { curve: P256, hash: SHA512 },
];

#[derive(Debug)]
struct Ecdsa {
    curve: Curve,
    hash: Hash,
}

type Verify = fn(key: &[u8], digest: &[u8], signature: &[u8]) -> Result<(), p521::ecdsa::Error>;

#[derive(Debug)]
struct Curve {
    id: AlgorithmIdentifier,
    verify: Verify,
}

macro_rules! curve {
    ($library:ident, $id:ident) => {
        Curve {
            id: alg_id::$id,
            verify: |key, digest, signature| {
                use $library::ecdsa::{Signature, VerifyingKey};
                VerifyingKey::from_sec1_bytes(key)?.verify_prehash(digest, &Signature::from_der(signature)?)
            },
        }
    };
}

const P256: Curve = curve!(p256, ECDSA_P256);
const P384: Curve = curve!(p384, ECDSA_P384);
const P521: Curve = curve!(p521, ECDSA_P521);

#[derive(Debug)]
struct Hash {
    id: AlgorithmIdentifier,
    scheme: SignatureScheme,
    digest: fn(&[u8]) -> Vec<u8>,
}

const SHA256: Hash = hash::<Sha256>(alg_id::ECDSA_SHA256, SignatureScheme::ECDSA_NISTP256_SHA256);
const SHA384: Hash = hash::<Sha384>(alg_id::ECDSA_SHA384, SignatureScheme::ECDSA_NISTP384_SHA384);
const SHA512: Hash = hash::<Sha512>(alg_id::ECDSA_SHA512, SignatureScheme::ECDSA_NISTP521_SHA512);

const fn hash<D: Digest>(id: AlgorithmIdentifier, scheme: SignatureScheme) -> Hash {
    Hash { id, scheme, digest: |message| D::digest(message).to_vec() }
}

impl SignatureVerificationAlgorithm for Ecdsa {
    fn verify_signature(&self, key: &[u8], message: &[u8], signature: &[u8]) -> Result<(), InvalidSignature> {
        (self.curve.verify)(key, &(self.hash.digest)(message), signature).map_err(|_| InvalidSignature)
    }

    fn public_key_alg_id(&self) -> AlgorithmIdentifier {
        self.curve.id
    }

    fn signature_alg_id(&self) -> AlgorithmIdentifier {
        self.hash.id
    }
}
