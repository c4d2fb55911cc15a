//! The secret in the page's address. Any user of the machine can reach the port, and must get nothing from it.

use std::fs::File;
use std::hash::Hasher;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use ant_ide::disk::private;
use siphasher::sip128::{Hasher128, SipHasher24};
use subtle::ConstantTimeEq;
use tempfile::NamedTempFile;

use crate::diagnostics;

/// How long a browser may take to start and read the file that redirects it to the page.
const REDIRECT_FILE_LIFETIME: Duration = Duration::from_secs(60);

type Key = [u8; 16];

#[derive(Clone)]
pub struct Secret(String);

impl Secret {
    /// Derives the secret from the user's stored key and the port. It stays the same for one user and port, so that
    /// an open page survives a restart. It differs between ports, so that an address that someone saw on a screen
    /// does not open a later server on another port.
    pub fn for_port(port: u16) -> io::Result<Self> {
        let fresh = new_key()?;
        let key = load_or_store_key(&fresh).unwrap_or_else(|cause| {
            diagnostics::warn(format!(
                "cannot keep the viewer's key, so its address lasts for this run only: {cause}"
            ));
            fresh
        });
        let mut hasher = SipHasher24::new_with_key(&key);
        hasher.write(&port.to_le_bytes());
        Ok(Secret(format!("{:032x}", hasher.finish128().as_u128())))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Compares in constant time, so that the time does not reveal how much of a guess was right.
    pub fn matches(&self, guess: &str) -> bool {
        self.0.as_bytes().ct_eq(guess.as_bytes()).into()
    }
}

/// Opens `url` in the user's browser. Every user of the machine can read a command line, so the browser is given a
/// private file that redirects to the address.
pub fn open_in_browser(url: &str) -> io::Result<()> {
    let folder = state_folder().unwrap_or_else(|_| std::env::temp_dir());
    let mut file = tempfile::Builder::new().prefix("open-").suffix(".html").tempfile_in(folder)?;
    private::make_private(file.path())?;
    writeln!(
        file,
        "<!doctype html><meta charset=utf-8><meta http-equiv=refresh content='0;url={url}'>\
         <title>antsc view</title><a href='{url}'>Open the viewer</a>"
    )?;
    let path = file.into_temp_path();
    open::that_detached(&path)?;
    thread::spawn(move || {
        thread::sleep(REDIRECT_FILE_LIFETIME);
        drop(path);
    });
    Ok(())
}

fn new_key() -> io::Result<Key> {
    let mut key = Key::default();
    getrandom::fill(&mut key).map_err(|cause| io::Error::other(cause.to_string()))?;
    Ok(key)
}

/// Returns the stored key. If there is none, or if other users could have read it, stores `fresh` first.
fn load_or_store_key(fresh: &Key) -> io::Result<Key> {
    let folder = state_folder()?;
    let path = folder.join("viewer-key");
    let existed = path.exists();
    if let Some(key) = read_private(&path) {
        return Ok(key);
    }
    let mut file = NamedTempFile::new_in(folder)?;
    private::make_private(file.path())?;
    file.write_all(fresh)?;
    let stored = if existed { file.persist(&path) } else { file.persist_noclobber(&path) };
    // Another server may have just stored its own key, so the file is read again.
    read_private(&path).ok_or_else(|| match stored {
        Ok(_) => io::Error::other(format!("{} cannot be made private", path.display())),
        Err(failure) => failure.error,
    })
}

fn read_private(path: &Path) -> Option<Key> {
    let mut file = File::open(path).ok()?;
    let mut key = Key::default();
    file.read_exact(&mut key).ok()?;
    private::is_private(path).then_some(key)
}

/// Returns the private folder in which `antsc` keeps its state, and creates it if necessary.
fn state_folder() -> io::Result<PathBuf> {
    let state = dirs::state_dir().or_else(dirs::data_local_dir);
    let folder = state.ok_or_else(|| io::Error::other("there is no home folder"))?.join("antsc");
    private::create_folder(&folder)?;
    Ok(folder)
}
