//! Privacy through a file's access control list.
//!
//! A new folder inherits the list of its parent. Outside the user's profile, as in `C:\course`, that list lets every
//! user read.

use std::path::Path;
use std::{fs, io};

use windows_permissions::constants::{AceType, SeObjectType, SecurityInformation};
use windows_permissions::utilities::current_process_sid;
use windows_permissions::wrappers::{GetNamedSecurityInfo, SetNamedSecurityInfo};
use windows_permissions::{LocalBox, SecurityDescriptor};

/// The accounts of the system and of its administrators. Like root, they can read every file in any case.
const PRIVILEGED: [&str; 2] = ["S-1-5-18", "S-1-5-32-544"];

/// Creates a private folder and its parents. A folder that exists stays as it is.
///
/// # Errors
///
/// Fails if the folder cannot be created, or cannot be made private.
pub fn create_folder(path: &Path) -> io::Result<()> {
    if path.is_dir() {
        return Ok(());
    }
    fs::create_dir_all(path)?;
    make_private(path).or_else(|cause| {
        // The next run would take a folder that stayed for the user's own.
        fs::remove_dir(path)?;
        let message = format!("it cannot be made private: {cause}; to use it anyway, create it yourself");
        Err(io::Error::new(cause.kind(), message))
    })
}

/// Takes all rights to a file or folder away from other users. New files in a folder inherit that.
///
/// # Errors
///
/// Fails if the access control list cannot be changed.
pub fn make_private(path: &Path) -> io::Result<()> {
    let descriptor = private_descriptor()?;
    // A protected list inherits nothing from the parent.
    let change = SecurityInformation::Dacl | SecurityInformation::ProtectedDacl;
    SetNamedSecurityInfo(path, SeObjectType::SE_FILE_OBJECT, change, None, None, descriptor.dacl(), None)
}

/// Returns whether a file or folder exists, and other users have no right to it.
pub fn is_private(path: &Path) -> bool {
    let descriptor = GetNamedSecurityInfo(path, SeObjectType::SE_FILE_OBJECT, SecurityInformation::Dacl);
    descriptor.and_then(|descriptor| excludes_others(&descriptor)).unwrap_or(false)
}

/// Returns a descriptor that gives all rights to the user and the privileged accounts, and passes them on to children.
fn private_descriptor() -> io::Result<LocalBox<SecurityDescriptor>> {
    let user = current_process_sid()?.to_string();
    let entries = [&*user].into_iter().chain(PRIVILEGED).map(|account| format!("(A;OICI;FA;;;{account})"));
    format!("D:P{}", entries.collect::<String>()).parse()
}

fn excludes_others(descriptor: &SecurityDescriptor) -> io::Result<bool> {
    // A file with no list, as on a FAT drive, is open to everyone. `dacl` would panic on the null list.
    if descriptor.as_sddl()?.to_string_lossy().contains("NO_ACCESS_CONTROL") {
        return Ok(false);
    }
    let Some(list) = descriptor.dacl() else { return Ok(false) };
    let user = current_process_sid()?;
    let entries = (0..list.len()).filter_map(|index| list.get_ace(index));
    Ok(entries.filter(|entry| entry.ace_type() != AceType::ACCESS_DENIED_ACE_TYPE).all(|entry| {
        entry.sid().is_some_and(|account| *account == *user || PRIVILEGED.contains(&&*account.to_string()))
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_is_private_unless_it_allows_another_account() {
        let private = private_descriptor().unwrap();
        assert_eq!(private.dacl().unwrap().len(), 3);
        assert!(excludes_others(&private).unwrap());
        // `BU` is the group of all users, `WD` is everyone, and `SY` is the system.
        for (list, expected) in
            [("D:(A;;FA;;;SY)(A;;FR;;;BU)", false), ("D:(D;;FA;;;WD)", true), ("O:SY", false)]
        {
            let descriptor: LocalBox<SecurityDescriptor> = list.parse().unwrap();
            assert_eq!(excludes_others(&descriptor).unwrap(), expected, "{list}");
        }
    }
}
