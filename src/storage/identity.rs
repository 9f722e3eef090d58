//! A file's identity apart from its content: its owner, its permissions and its hard links. A save
//! that renames a new file over an old one must lose none of them.

use std::fs::File;
use std::io;
use std::path::Path;

/// Copies the owner and permissions of `old` to `new` where it can. Returns whether `new` can then
/// replace `old` without loss. Each file comes with its path.
#[cfg(unix)]
pub fn pass_on(
    (old, _old_path): (&File, &Path),
    (new, _new_path): (&File, &Path),
) -> io::Result<bool> {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
    let (was, is) = (old.metadata()?, new.metadata()?);
    let has_owner = (was.uid(), was.gid()) == (is.uid(), is.gid())
        || fchown(new, Some(was.uid()), Some(was.gid())).is_ok();
    let is_alike = has_owner
        && was.nlink() == 1
        && new.set_permissions(was.permissions()).is_ok()
        && extended_attributes(old) == extended_attributes(new);
    #[cfg(target_os = "macos")]
    let is_alike =
        is_alike && exacl::getfacl(_old_path, None).ok() == exacl::getfacl(_new_path, None).ok();
    if !is_alike {
        // The folder's access list may admit people whom the old file keeps out.
        let _ = new.set_permissions(PermissionsExt::from_mode(0o600));
    }
    Ok(is_alike)
}

/// The names and values of the attributes. On Linux the access list is one of them.
#[cfg(unix)]
fn extended_attributes(file: &File) -> Vec<(std::ffi::OsString, Option<Vec<u8>>)> {
    use xattr::FileExt;
    let mut names = Vec::from_iter(file.list_xattr().into_iter().flatten());
    names.sort();
    names.into_iter().map(|name| (name.clone(), file.get_xattr(name).ok().flatten())).collect()
}

/// Returns whether `new` can replace `old` without loss. Windows gives a new file its owner and
/// access list from the user and the folder, so it usually can.
#[cfg(windows)]
pub fn pass_on((old, _): (&File, &Path), (new, _): (&File, &Path)) -> io::Result<bool> {
    let links = winapi_util::file::information(old)?.number_of_links();
    Ok(links == 1 && security_descriptor(old) == security_descriptor(new))
}

/// The owner, the group and the access list, as bytes. `None` on a disk that has none.
#[cfg(windows)]
#[allow(unsafe_code, reason = "the standard library cannot read an access list")]
fn security_descriptor(file: &File) -> Option<Vec<u8>> {
    use std::os::windows::io::AsRawHandle;

    use windows_sys::Win32::Security::{
        DACL_SECURITY_INFORMATION, GROUP_SECURITY_INFORMATION, GetKernelObjectSecurity,
        OWNER_SECURITY_INFORMATION,
    };
    // An access list is at most 64 KiB long.
    const ROOM: u32 = 1 << 17;
    let parts = OWNER_SECURITY_INFORMATION | GROUP_SECURITY_INFORMATION | DACL_SECURITY_INFORMATION;
    let mut bytes = vec![0_u8; ROOM as usize];
    let mut length = 0;
    // SAFETY: the handle is open, and the buffer is as long as it is said to be.
    let is_read = unsafe {
        GetKernelObjectSecurity(
            file.as_raw_handle(),
            parts,
            bytes.as_mut_ptr().cast(),
            ROOM,
            &mut length,
        )
    };
    (is_read != 0).then_some(bytes)
}
