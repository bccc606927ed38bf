//! The words that an identifier must not be.

use super::Language;

/// The keywords of C23 and C++23, the names that the included headers declare, and the macros that
/// compilers define in lower case.
const C_WORDS: &str = "alignas alignof and and_eq asm auto bitand bitor bool break case catch char \
    class co_await co_return co_yield compl concept const const_cast consteval constexpr constinit \
    continue decltype default delete do double dynamic_cast else enum explicit export extern false \
    float for friend goto if inline int long mutable namespace new noexcept not not_eq nullptr \
    operator or or_eq private protected public register reinterpret_cast requires restrict return \
    short signed sizeof static static_assert static_cast struct switch template this thread_local \
    throw true try typedef typeid typename typeof typeof_unqual union unsigned using virtual void \
    volatile while xor xor_eq \
    NULL offsetof unreachable size_t rsize_t ptrdiff_t wchar_t max_align_t nullptr_t char8_t \
    char16_t char32_t \
    i386 linux unix";
/// What `<stdint.h>`'s macros start and end with.
const C_LIMITS: [&[&str]; 2] = [
    &["INT", "UINT", "SIZE_", "RSIZE_", "PTRDIFF_", "SIG_ATOMIC_", "WCHAR_", "WINT_"],
    &["_MIN", "_MAX", "_WIDTH", "_C"],
];
const C_TYPES: &str = "main std";

/// Rust's keywords of every edition. These can be written `r#type`.
const RUST_KEYWORDS: &str = "abstract as async await become box break const continue do dyn else \
    enum extern false final fn for gen if impl in let loop macro match mod move mut override priv \
    pub ref return static struct trait true try type typeof unsafe unsized use virtual where while \
    yield";
const RUST_WORDS: &str = "crate self Self super";
const RUST_TYPES: &str = "core Default bool char str f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 \
    u64 u128 usize";

fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

pub(super) fn is_rust_keyword(word: &str) -> bool {
    is_in(RUST_KEYWORDS, word)
}

/// A reserved word is free once it has an underscore after it.
pub(super) fn is_reserved(word: &str, language: Language, is_type: bool) -> bool {
    let is_like = |[starts, ends]: [&[&str]; 2]| {
        starts.iter().any(|start| word.starts_with(start))
            && ends.iter().any(|end| word.ends_with(end))
    };
    match language {
        Language::C => {
            is_in(C_WORDS, word)
                || is_type && is_in(C_TYPES, word)
                || is_like(C_LIMITS)
                || is_like([&["int", "uint"], &["_t"]])
                || is_like([&["NIRLAYOUT_"], &["_ASSERT", "_DEFINED"]])
        }
        Language::Rust => is_in(RUST_WORDS, word) || is_type && is_in(RUST_TYPES, word),
    }
}
