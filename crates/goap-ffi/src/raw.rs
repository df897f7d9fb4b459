//! The caller's pointers, checked and turned into references.

use std::ffi::{CStr, CString, c_char};
use std::mem::MaybeUninit;
use std::slice;

use crate::GoapResult;
use crate::error::Result;

/// `name` is the argument's, for the error.
pub(crate) fn required<T>(pointer: Option<T>, name: &str) -> Result<T> {
    pointer.ok_or_else(|| GoapResult::NullPointer.because(format!("`{name}` is NULL")))
}

/// # Safety
/// `pointer` is null, or text that ends in a zero and outlives `'a`.
pub(crate) unsafe fn optional_text<'a>(pointer: *const c_char, name: &str) -> Result<Option<&'a str>> {
    if pointer.is_null() {
        return Ok(None);
    }
    // SAFETY: it is not null, and the caller vouches for the rest.
    let text = unsafe { CStr::from_ptr(pointer) }.to_str();
    text.map(Some).map_err(|error| GoapResult::BadUtf8.because(format!("`{name}` is not UTF-8: {error}")))
}

/// # Safety
/// As for [`optional_text`].
pub(crate) unsafe fn text<'a>(pointer: *const c_char, name: &str) -> Result<&'a str> {
    // SAFETY: the contract is the same.
    required(unsafe { optional_text(pointer, name) }?, name)
}

/// # Safety
/// `pointer` is null, or points to `count` items that outlive `'a`.
pub(crate) unsafe fn array<'a, T>(pointer: *const T, count: usize, name: &str) -> Result<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    check(pointer, count, name)?;
    // SAFETY: it is aligned, not null and not too long, and the caller vouches for the rest.
    Ok(unsafe { slice::from_raw_parts(pointer, count) })
}

/// # Safety
/// `pointer` is null, or room for `capacity` items that nothing else touches during `'a`.
pub(crate) unsafe fn buffer<'a, T>(pointer: *mut T, capacity: usize, name: &str) -> Result<&'a mut [MaybeUninit<T>]> {
    if capacity == 0 {
        return Ok(&mut []);
    }
    check(pointer, capacity, name)?;
    // SAFETY: it is aligned, not null and not too long, and the caller vouches for the rest.
    Ok(unsafe { slice::from_raw_parts_mut(pointer.cast(), capacity) })
}

fn check<T>(pointer: *const T, count: usize, name: &str) -> Result {
    required((!pointer.is_null()).then_some(()), name)?;
    if !pointer.is_aligned() || count > isize::MAX.unsigned_abs() / size_of::<T>() {
        return Err(GoapResult::InvalidArgument.because(format!("`{name}` cannot be an array of {count} items")));
    }
    Ok(())
}

/// Says how many items there are, and copies all of them or none.
pub(crate) fn fill<T>(
    buffer: &mut [MaybeUninit<T>],
    count: &mut MaybeUninit<usize>,
    needed: usize,
    items: impl IntoIterator<Item = T>,
) -> Result {
    count.write(needed);
    if needed > buffer.len() {
        return Err(GoapResult::BufferTooSmall.because(format!("the buffer holds {} of {needed}", buffer.len())));
    }
    buffer.iter_mut().zip(items).for_each(|(place, item)| _ = place.write(item));
    Ok(())
}

/// A zero inside the text would end it early, so it is spelt out.
pub(crate) fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\\0")).unwrap_or_default()
}

/// Refuses a struct that is from a later release, or was never given its defaults.
pub(crate) fn unused(reserved: &[u64], name: &str) -> Result {
    match reserved.iter().all(|&word| word == 0) {
        true => Ok(()),
        false => Err(GoapResult::InvalidArgument.because(format!("`{name}.reserved` is not all zeros"))),
    }
}
