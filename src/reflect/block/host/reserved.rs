//! The words that an identifier must not be.

use alloc::string::String;

use super::Language;
use crate::OutOfMemory;
use crate::util::fallible::try_to_string;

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
/// The macros without arguments in the standard headers of C23 and C++23, with those that POSIX and
/// glibc add to these headers, and then those that Windows adds. A macro with arguments is harmless:
/// no name is followed by `(`.
const C_MACROS: &str = "\
    ADJ_ESTERROR ADJ_FREQUENCY ADJ_MAXERROR ADJ_MICRO ADJ_NANO ADJ_OFFSET ADJ_OFFSET_SINGLESHOT \
    ADJ_OFFSET_SS_READ ADJ_SETOFFSET ADJ_STATUS ADJ_TAI ADJ_TICK ADJ_TIMECONST \
    AIO_PRIO_DELTA_MAX ATOMIC_FLAG_INIT BC_BASE_MAX BC_DIM_MAX BC_SCALE_MAX BC_STRING_MAX \
    BIG_ENDIAN BITINT_MAXWIDTH BUFSIZ BYTE_ORDER CHARCLASS_NAME_MAX CHAR_BIT CLOCKS_PER_SEC \
    CLOCK_BOOTTIME CLOCK_BOOTTIME_ALARM CLOCK_MONOTONIC CLOCK_MONOTONIC_COARSE \
    CLOCK_MONOTONIC_RAW CLOCK_PROCESS_CPUTIME_ID CLOCK_REALTIME CLOCK_REALTIME_ALARM \
    CLOCK_REALTIME_COARSE CLOCK_TAI CLOCK_THREAD_CPUTIME_ID CLONE_CHILD_CLEARTID \
    CLONE_CHILD_SETTID CLONE_DETACHED CLONE_FILES CLONE_FS CLONE_IO CLONE_NEWCGROUP CLONE_NEWIPC \
    CLONE_NEWNET CLONE_NEWNS CLONE_NEWPID CLONE_NEWTIME CLONE_NEWUSER CLONE_NEWUTS CLONE_PARENT \
    CLONE_PARENT_SETTID CLONE_PIDFD CLONE_PTRACE CLONE_SETTLS CLONE_SIGHAND CLONE_SYSVSEM \
    CLONE_THREAD CLONE_UNTRACED CLONE_VFORK CLONE_VM CLOSE_RANGE_CLOEXEC CLOSE_RANGE_UNSHARE \
    COLL_WEIGHTS_MAX CPU_SETSIZE CR_DECIMAL_DIG CSIGNAL DECIMAL_DIG DEC_EVAL_METHOD DEC_INFINITY DEC_NAN \
    DELAYTIMER_MAX E2BIG EACCES EADDRINUSE EADDRNOTAVAIL EADV EAFNOSUPPORT EAGAIN EALREADY EBADE \
    EBADF EBADFD EBADMSG EBADR EBADRQC EBADSLT EBFONT EBUSY ECANCELED ECHILD ECHRNG ECOMM \
    ECONNABORTED ECONNREFUSED ECONNRESET EDEADLK EDEADLOCK EDESTADDRREQ EDOM EDOTDOT EDQUOT \
    EEXIST EFAULT EFBIG EHOSTDOWN EHOSTUNREACH EHWPOISON EIDRM EILSEQ EINPROGRESS EINTR EINVAL \
    EIO EISCONN EISDIR EISNAM EKEYEXPIRED EKEYREJECTED EKEYREVOKED EL2HLT EL2NSYNC EL3HLT EL3RST \
    ELIBACC ELIBBAD ELIBEXEC ELIBMAX ELIBSCN ELNRNG ELOOP EMEDIUMTYPE EMFILE EMLINK EMSGSIZE \
    EMULTIHOP ENAMETOOLONG ENAVAIL ENETDOWN ENETRESET ENETUNREACH ENFILE ENOANO ENOBUFS ENOCSI \
    ENODATA ENODEV ENOENT ENOEXEC ENOKEY ENOLCK ENOLINK ENOMEDIUM ENOMEM ENOMSG ENONET ENOPKG \
    ENOPROTOOPT ENOSPC ENOSR ENOSTR ENOSYS ENOTBLK ENOTCONN ENOTDIR ENOTEMPTY ENOTNAM \
    ENOTRECOVERABLE ENOTSOCK ENOTSUP ENOTTY ENOTUNIQ ENXIO EOF EOPNOTSUPP EOVERFLOW EOWNERDEAD \
    EPERM EPFNOSUPPORT EPIPE EPROTO EPROTONOSUPPORT EPROTOTYPE ERANGE EREMCHG EREMOTE EREMOTEIO \
    ERESTART ERFKILL EROFS ESHUTDOWN ESOCKTNOSUPPORT ESPIPE ESRCH ESRMNT ESTALE ESTRPIPE ETIME \
    ETIMEDOUT ETOOMANYREFS ETXTBSY EUCLEAN EUNATCH EUSERS EWOULDBLOCK EXDEV EXFULL EXIT_FAILURE \
    EXIT_SUCCESS EXPR_NEST_MAX FD_SETSIZE FILENAME_MAX FOPEN_MAX F_LOCK F_OK F_TEST F_TLOCK \
    F_ULOCK HOST_NAME_MAX I INFINITY IOV_MAX LINE_MAX LITTLE_ENDIAN LOGIN_NAME_MAX LONG_BIT \
    L_INCR L_SET L_XTND L_ctermid L_cuserid L_tmpnam L_tmpnam_s MATH_ERREXCEPT MATH_ERRNO \
    MAXFLOAT MAX_CANON MAX_INPUT MB_CUR_MAX MB_LEN_MAX MINSIGSTKSZ MOD_CLKA MOD_CLKB \
    MOD_ESTERROR MOD_FREQUENCY MOD_MAXERROR MOD_MICRO MOD_NANO MOD_OFFSET MOD_STATUS MOD_TAI \
    MOD_TIMECONST MQ_PRIO_MAX M_1_PI M_2_PI M_2_SQRTPI M_E M_LN10 M_LN2 M_LOG10E M_LOG2E M_PI \
    M_PI_2 M_PI_4 M_SQRT1_2 M_SQRT2 NAME_MAX NAN NFDBITS NGREG NGROUPS_MAX NL_ARGMAX NL_LANGMAX \
    NL_MSGMAX NL_NMAX NL_SETMAX NL_TEXTMAX NSIG NZERO ONCE_FLAG_INIT PATH_MAX PDP_ENDIAN \
    PIPE_BUF P_tmpdir RAND_MAX RENAME_EXCHANGE RENAME_NOREPLACE RENAME_WHITEOUT RE_DUP_MAX \
    RTSIG_MAX R_OK SA_INTERRUPT SA_NOCLDSTOP SA_NOCLDWAIT SA_NODEFER SA_NOMASK SA_ONESHOT \
    SA_ONSTACK SA_RESETHAND SA_RESTART SA_SIGINFO SA_STACK SEM_FAILED SEM_VALUE_MAX SIGABRT \
    SIGALRM SIGBUS SIGCHLD SIGCLD SIGCONT SIGFPE SIGHUP SIGILL SIGINT SIGIO SIGIOT SIGKILL \
    SIGPIPE SIGPOLL SIGPROF SIGPWR SIGQUIT SIGRTMAX SIGRTMIN SIGSEGV SIGSTKFLT SIGSTKSZ SIGSTOP \
    SIGSYS SIGTERM SIGTRAP SIGTSTP SIGTTIN SIGTTOU SIGURG SIGUSR1 SIGUSR2 SIGVTALRM SIGWINCH \
    SIGXCPU SIGXFSZ SNAN SNANF SNANF128 SNANF32 SNANF32X SNANF64 SNANF64X SNANL SSIZE_MAX \
    STA_CLK STA_CLOCKERR STA_DEL STA_FLL STA_FREQHOLD STA_INS STA_MODE STA_NANO STA_PLL \
    STA_PPSERROR STA_PPSFREQ STA_PPSJITTER STA_PPSSIGNAL STA_PPSTIME STA_PPSWANDER STA_RONLY \
    STA_UNSYNC STDERR_FILENO STDIN_FILENO STDOUT_FILENO TIMER_ABSTIME TIME_ACTIVE TIME_MONOTONIC \
    TIME_THREAD_ACTIVE TIME_UTC TMP_MAX TMP_MAX_S TSS_DTOR_ITERATIONS TTY_NAME_MAX WCONTINUED \
    WEOF WEXITED WNOHANG WNOWAIT WORD_BIT WSTOPPED WUNTRACED W_OK X_OK complex errno imaginary \
    math_errhandling noreturn sa_handler sa_sigaction si_addr si_addr_lsb si_arch si_band \
    si_call_addr si_fd si_int si_lower si_overrun si_pid si_pkey si_ptr si_status si_stime \
    si_syscall si_timerid si_uid si_upper si_utime si_value sigev_notify_attributes \
    sigev_notify_function stderr stdin stdout \
    CLK_TCK DOMAIN ENOFILE HUGE OVERFLOW PLOSS SIGABRT_COMPAT SIGBREAK SING STRUNCATE TLOSS \
    UNALIGNED UNDERFLOW environ sys_errlist sys_nerr";
/// Families of macros and types: a name belongs to one if it has any of its starts and any of its ends.
const C_FAMILIES: [[&str; 2]; 7] = [
    [
        "FLT_ FLT16_ FLT32_ FLT32X_ FLT64_ FLT64X_ FLT128_ DBL_ LDBL_ DEC32_ DEC64_ DEC128_ \
         FE_ FP_ HUGE_VAL LC_ SEEK_ SIG_ PTHREAD_ SCHED_ SYS_ XATTR_",
        "",
    ],
    [
        "INT UINT SIZE_ RSIZE_ PTRDIFF_ WCHAR_ WINT_ BOOL_ CHAR_ SCHAR_ UCHAR_ SHRT_ USHRT_ LONG_ \
         ULONG_ LLONG_ ULLONG_",
        "_MIN _MAX _WIDTH _C",
    ],
    ["PRIb PRIB PRId PRIi PRIo PRIu PRIx PRIX SCNb SCNd SCNi SCNo SCNu SCNx", "8 16 32 64 MAX PTR"],
    ["M_E M_LOG M_LN M_PI M_1_PI M_2_ M_SQRT", "f l f32 f32x f64 f64x f128"],
    ["ATOMIC_", "_LOCK_FREE"],
    ["int uint", "_t"],
    ["NIRLAYOUT_", "_ASSERT _DEFINED"],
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

/// The words of a list, in a hash table that the compiler fills. `SLOTS` is a power of two.
struct WordSet<const SLOTS: usize> {
    list: &'static [u8],
    /// Where each word starts in the list, and its length, which is 0 in a vacant slot.
    slots: [(u16, u8); SLOTS],
}

const fn hash(text: &[u8], mut start: usize, end: usize) -> usize {
    let mut hash = 0usize;
    while start < end {
        hash = hash.wrapping_mul(31).wrapping_add(text[start] as usize);
        start += 1;
    }
    hash
}

impl<const SLOTS: usize> WordSet<SLOTS> {
    const fn new(list: &'static str) -> Self {
        let (list, mut slots) = (list.as_bytes(), [(0, 0); SLOTS]);
        let (mut start, mut end, mut count) = (0, 0, 0);
        while end <= list.len() {
            if end == list.len() || list[end] == b' ' {
                count += 1;
                assert!(2 * count <= SLOTS && end <= u16::MAX as usize);
                let mut slot = hash(list, start, end) % SLOTS;
                while slots[slot].1 != 0 {
                    slot = (slot + 1) % SLOTS;
                }
                slots[slot] = (start as u16, (end - start) as u8);
                start = end + 1;
            }
            end += 1;
        }
        Self { list, slots }
    }

    fn contains(&self, word: &str) -> bool {
        let (word, first) = (word.as_bytes(), hash(word.as_bytes(), 0, word.len()) % SLOTS);
        let slots = (first..).map(|slot| self.slots[slot % SLOTS]);
        let mut taken = slots.take_while(|&(_, length)| length != 0);
        taken.any(|(start, length)| self.list[start.into()..][..length.into()] == *word)
    }
}

static C_WORD_SET: WordSet<256> = WordSet::new(C_WORDS);
static C_MACRO_SET: WordSet<1024> = WordSet::new(C_MACROS);
static RUST_KEYWORD_SET: WordSet<128> = WordSet::new(RUST_KEYWORDS);

pub(super) fn is_rust_keyword(word: &str) -> bool {
    RUST_KEYWORD_SET.contains(word)
}

/// The reserved words of one namespace.
#[derive(Clone, Copy)]
pub(super) struct ReservedWords {
    language: Language,
    is_for_types: bool,
}

impl ReservedWords {
    pub(super) fn of_members(language: Language) -> Self {
        Self { language, is_for_types: false }
    }

    pub(super) fn of_types(language: Language) -> Self {
        Self { language, is_for_types: true }
    }

    fn contains(self, word: &str) -> bool {
        let is_in = |list: &str| list.split(' ').any(|reserved| reserved == word);
        let is_in_family = |[starts, ends]: &[&str; 2]| {
            ends.split(' ').any(|end| word.ends_with(end))
                && starts.split(' ').any(|start| word.starts_with(start))
        };
        // Most names are in lower or mixed case, and the only such family ends in `_t`.
        let may_be_in_family =
            word.ends_with("_t") || !word.bytes().take(2).any(|byte| byte.is_ascii_lowercase());
        match self.language {
            Language::C => {
                C_WORD_SET.contains(word)
                    || C_MACRO_SET.contains(word)
                    || may_be_in_family && C_FAMILIES.iter().any(is_in_family)
                    || self.is_for_types && is_in(C_TYPES)
            }
            Language::Rust => is_in(RUST_WORDS) || self.is_for_types && is_in(RUST_TYPES),
        }
    }

    /// Gives `word`, with an underscore after it if it is reserved.
    pub(super) fn avoid(self, word: String) -> Result<String, OutOfMemory> {
        match self.contains(&word) {
            true => try_to_string(format_args!("{word}_")),
            false => Ok(word),
        }
    }
}
