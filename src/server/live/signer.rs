//! Signing a log's head.

use aws_lc_rs::signature::{Ed25519KeyPair, KeyPair};

use crate::game::signature::{SignatureValue, head_message};
use crate::game::{Hash, PublicKey, Secret, Signature};

/// A private key. AWS-LC signs in half the time of the library that verifies, and gives the same bytes.
pub struct Signer(Ed25519KeyPair);

impl Signer {
    pub fn new(secret: Secret) -> Self {
        Self(Ed25519KeyPair::from_seed_unchecked(&secret.0).expect("any 32 bytes are a key"))
    }

    pub fn key(&self) -> PublicKey {
        PublicKey(self.0.public_key().as_ref().try_into().expect("a public key has 32 bytes"))
    }

    pub fn sign(&self, game: &str, seq: u32, hash: Hash) -> Signature {
        let value = self.0.sign(head_message(game, seq, hash).as_bytes());
        Signature {
            key: self.key(),
            value: SignatureValue(value.as_ref().try_into().expect("a signature has 64 bytes")),
        }
    }
}

#[cfg(test)]
#[test]
fn it_signs_as_the_released_library_did() {
    use ed25519_dalek::{Signer as _, SigningKey};
    let (head, released) = (Hash::of("head"), SigningKey::from_bytes(&[7; 32]));
    let signature = Signer::new(Secret([7; 32])).sign("game", 3, head);
    assert_eq!(signature.key.0, released.verifying_key().to_bytes());
    assert_eq!(signature.value.0, released.sign(head_message("game", 3, head).as_bytes()).to_bytes());
}
