//! The engine's only unsafe code: zeroed memory, hints about it, and newer instructions.
#![allow(unsafe_code)]

use std::sync::atomic::AtomicU64;

/// `count` zero words, whose pages the system supplies only once they are touched.
pub(crate) fn zeroed(count: usize) -> Box<[AtomicU64]> {
    // SAFETY: all zero bits are a valid `AtomicU64`.
    let words = unsafe { Box::new_zeroed_slice(count).assume_init() };
    #[cfg(target_os = "linux")]
    ask_for_huge_pages(&words);
    words
}

/// With small pages, nearly every probe of a large table misses the TLB as well as the cache.
#[cfg(target_os = "linux")]
fn ask_for_huge_pages(words: &[AtomicU64]) {
    const HUGE_PAGE: usize = 2 << 20;
    let whole_pages = words.get(words.as_ptr().align_offset(HUGE_PAGE)..).unwrap_or_default();
    let bytes = size_of_val(whole_pages) / HUGE_PAGE * HUGE_PAGE;
    if bytes > 0 {
        // SAFETY: the range lies within `words`, and this advice never changes its contents.
        unsafe { libc::madvise(whole_pages.as_ptr() as *mut _, bytes, libc::MADV_HUGEPAGE) };
    }
}

/// Starts to bring `word` into the cache.
#[inline]
pub(crate) fn prefetch(word: &AtomicU64) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch has no visible effect.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(word.as_ptr().cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = word;
}

/// Runs `job`, compiled for AVX2 and the bit instructions that came with it if the processor has
/// them. Only what is inlined into `job` gains by that.
#[inline(always)]
pub(crate) fn with_best_instructions<T>(job: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    {
        use std::arch::is_x86_feature_detected as has;
        use std::sync::LazyLock;

        static IS_MODERN: LazyLock<bool> =
            LazyLock::new(|| has!("avx2") && has!("bmi1") && has!("bmi2") && has!("popcnt"));

        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn modern<T>(job: impl FnOnce() -> T) -> T {
            job()
        }

        if *IS_MODERN {
            // SAFETY: the processor has every feature that `modern` asks for.
            return unsafe { modern(job) };
        }
    }
    plain(job)
}

#[inline(never)]
fn plain<T>(job: impl FnOnce() -> T) -> T {
    job()
}
