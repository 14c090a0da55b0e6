//! Arithmetic on 512 bits at a time, in the widest instructions that the processor has.
//!
//! This is the only unsafe code in the workspace. A value of a [`Simd`] type can be made only after its
//! instructions were detected, so holding one is the proof that they may be run.

#![expect(unsafe_code, reason = "vector instructions are chosen at run time")]

use std::ops::{BitAnd, BitOr, BitXor};
use std::sync::OnceLock;

use crate::lanes::Lanes;

static CHOSEN: OnceLock<Width> = OnceLock::new();

/// Eight words.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(64))]
pub(crate) struct Block([u64; 8]);

pub(crate) const BLOCK_WORDS: usize = 8;
pub(crate) const BLOCK_BITS: usize = 64 * BLOCK_WORDS;

#[inline(always)]
pub(crate) fn words(blocks: &[Block]) -> &[u64] {
    // SAFETY: a block is eight words without padding.
    unsafe { std::slice::from_raw_parts(blocks.as_ptr().cast(), blocks.len() * BLOCK_WORDS) }
}

#[inline(always)]
pub(crate) fn words_mut(blocks: &mut [Block]) -> &mut [u64] {
    // SAFETY: as above, and every bit pattern is a block.
    unsafe {
        std::slice::from_raw_parts_mut(blocks.as_mut_ptr().cast(), blocks.len() * BLOCK_WORDS)
    }
}

/// [`Lanes`] in a vector register. Left to itself, the compiler shuffles their words about.
pub(crate) trait Register:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    fn without(self, other: Self) -> Self;
    fn lanes(self) -> Lanes;
}

impl Register for Lanes {
    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self & !other
    }

    #[inline(always)]
    fn lanes(self) -> Lanes {
        self
    }
}

/// Word-by-word operations on blocks. They are fast only inside [`Simd::enter`].
pub(crate) trait Simd: Copy + Send + 'static {
    type Register: Register;

    fn load(self, lanes: Lanes) -> Self::Register;
    /// Calls `work`, which must be inlined, with this set of instructions turned on.
    fn enter<A, B, C, R>(self, work: impl FnOnce(A, B, C) -> R, a: A, b: B, c: C) -> R;
    fn and(self, a: Block, b: Block) -> Block;
    fn or(self, a: Block, b: Block) -> Block;
    fn without(self, a: Block, b: Block) -> Block;
    /// Wraps round within each word.
    fn sub(self, a: Block, b: Block) -> Block;
    /// One bit for each word that is not zero.
    fn occupied(self, a: Block) -> u8;
}

/// Plain integers, which the compiler packs into whatever every processor of the target has.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Portable;

macro_rules! portable {
    ($($name:ident: $word:expr, $neon:ident;)*) => {$(
        #[cfg(not(all(target_arch = "aarch64", target_feature = "neon")))]
        #[inline(always)]
        fn $name(self, a: Block, b: Block) -> Block {
            Block(std::array::from_fn(|at| $word(a.0[at], b.0[at])))
        }

        /// Left to itself, the compiler keeps these words in ARM's plain registers.
        #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
        #[inline(always)]
        fn $name(self, a: Block, b: Block) -> Block {
            use std::arch::aarch64::{uint64x2_t, $neon};
            use std::mem::transmute;

            // SAFETY: the target has NEON, and a block is four pairs of words.
            unsafe {
                let a = transmute::<Block, [uint64x2_t; 4]>(a);
                let b = transmute::<Block, [uint64x2_t; 4]>(b);
                transmute::<[uint64x2_t; 4], Block>(std::array::from_fn(|at| $neon(a[at], b[at])))
            }
        }
    )*};
}

impl Simd for Portable {
    type Register = Lanes;

    #[inline(always)]
    fn load(self, lanes: Lanes) -> Lanes {
        lanes
    }

    #[inline(never)]
    fn enter<A, B, C, R>(self, work: impl FnOnce(A, B, C) -> R, a: A, b: B, c: C) -> R {
        work(a, b, c)
    }

    portable! {
        and: |a: u64, b: u64| a & b, vandq_u64;
        or: |a: u64, b: u64| a | b, vorrq_u64;
        without: |a: u64, b: u64| a & !b, vbicq_u64;
        sub: u64::wrapping_sub, vsubq_u64;
    }

    #[inline(always)]
    fn occupied(self, a: Block) -> u8 {
        (0..BLOCK_WORDS).fold(0, |mask, at| mask | u8::from(a.0[at] != 0) << at)
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    use super::{BitAnd, BitOr, BitXor, Block, Lanes, Register, Simd};

    /// Only [`Simd::load`] makes one, so AVX2 was detected.
    #[derive(Clone, Copy)]
    pub(crate) struct Ymm(__m256i);

    macro_rules! operators {
        ($($name:ident $method:ident $intrinsic:ident;)*) => {$(
            impl $name for Ymm {
                type Output = Self;

                #[inline(always)]
                fn $method(self, other: Self) -> Self {
                    // SAFETY: `self` exists, so AVX2 was detected.
                    Self(unsafe { $intrinsic(self.0, other.0) })
                }
            }
        )*};
    }

    operators! {
        BitAnd bitand _mm256_and_si256;
        BitOr bitor _mm256_or_si256;
        BitXor bitxor _mm256_xor_si256;
    }

    impl Register for Ymm {
        #[inline(always)]
        fn without(self, other: Self) -> Self {
            self ^ (self & other)
        }

        #[inline(always)]
        fn lanes(self) -> Lanes {
            // SAFETY: both are 256 plain bits.
            unsafe { transmute::<__m256i, Lanes>(self.0) }
        }
    }

    macro_rules! instruction_set {
        ($name:ident, $register:ty, $count:literal, [$($feature:tt),*], $occupied:expr,
         $($method:ident($a:ident, $b:ident) = $operation:expr;)*) => {
            #[derive(Clone, Copy, Debug)]
            pub(crate) struct $name(());

            impl $name {
                pub(super) fn detect() -> Option<Self> {
                    ($(is_x86_feature_detected!($feature))&&*).then_some(Self(()))
                }
            }

            impl Simd for $name {
                type Register = Ymm;

                #[inline(always)]
                fn load(self, lanes: Lanes) -> Ymm {
                    // SAFETY: both are 256 plain bits.
                    Ymm(unsafe { transmute::<Lanes, __m256i>(lanes) })
                }

                #[inline(always)]
                fn enter<A, B, C, R>(self, work: impl FnOnce(A, B, C) -> R, a: A, b: B, c: C) -> R {
                    $(#[target_feature(enable = $feature)])*
                    fn enabled<A, B, C, R>(work: impl FnOnce(A, B, C) -> R, a: A, b: B, c: C) -> R {
                        work(a, b, c)
                    }
                    // SAFETY: `self` exists, so these features were detected.
                    unsafe { enabled(work, a, b, c) }
                }

                $(#[inline(always)]
                fn $method(self, a: Block, b: Block) -> Block {
                    // SAFETY: the features were detected, and blocks and registers are both plain bits.
                    unsafe {
                        let mut first = transmute::<Block, [$register; $count]>(a);
                        let second = transmute::<Block, [$register; $count]>(b);
                        for at in 0..$count {
                            let ($a, $b) = (first[at], second[at]);
                            first[at] = $operation;
                        }
                        transmute::<[$register; $count], Block>(first)
                    }
                })*

                #[inline(always)]
                fn occupied(self, a: Block) -> u8 {
                    // SAFETY: as for the operations above.
                    unsafe { $occupied(transmute::<Block, [$register; $count]>(a)) }
                }
            }
        };
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn occupied_256([low, high]: [__m256i; 2]) -> u8 {
        let zero = _mm256_setzero_si256();
        let low = _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpeq_epi64(low, zero)));
        let high = _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpeq_epi64(high, zero)));
        !(low | high << 4) as u8
    }

    #[inline]
    #[target_feature(enable = "avx512f")]
    fn occupied_512([all]: [__m512i; 1]) -> u8 {
        _mm512_test_epi64_mask(all, all)
    }

    instruction_set! {
        Avx2, __m256i, 2, ["avx2", "bmi1", "bmi2", "lzcnt", "popcnt"], occupied_256,
        and(a, b) = _mm256_and_si256(a, b);
        or(a, b) = _mm256_or_si256(a, b);
        without(a, b) = _mm256_andnot_si256(b, a);
        sub(a, b) = _mm256_sub_epi64(a, b);
    }

    instruction_set! {
        Avx512, __m512i, 1, ["avx512f", "avx512vl", "avx512dq", "avx512bw", "bmi1", "bmi2", "lzcnt", "popcnt"], occupied_512,
        and(a, b) = _mm512_and_si512(a, b);
        or(a, b) = _mm512_or_si512(a, b);
        without(a, b) = _mm512_andnot_si512(b, a);
        sub(a, b) = _mm512_sub_epi64(a, b);
    }
}

/// A set of instructions that this processor has.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Width {
    Portable(Portable),
    #[cfg(target_arch = "x86_64")]
    Avx2(x86::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(x86::Avx512),
}

/// Evaluates an expression with the [`Simd`] value of a [`Width`].
macro_rules! with_simd {
    ($width:expr, $simd:ident => $body:expr) => {
        match $width {
            $crate::vector::Width::Portable($simd) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::vector::Width::Avx2($simd) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::vector::Width::Avx512($simd) => $body,
        }
    };
}
pub(crate) use with_simd;

impl Width {
    /// Calls `work`, which must be inlined, with these instructions turned on.
    #[inline(always)]
    pub(crate) fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        with_simd!(self, simd => simd.enter(#[inline(always)] |(), (), ()| work(), (), (), ()))
    }

    /// Each with its name, narrowest first.
    pub(crate) fn available() -> Vec<(&'static str, Self)> {
        let widths = [
            Some(("portable", Self::Portable(Portable))),
            #[cfg(target_arch = "x86_64")]
            x86::Avx2::detect().map(|simd| ("avx2", Self::Avx2(simd))),
            #[cfg(target_arch = "x86_64")]
            x86::Avx512::detect().map(|simd| ("avx512", Self::Avx512(simd))),
        ];
        widths.into_iter().flatten().collect()
    }
}

impl Default for Width {
    /// The widest, unless another was chosen.
    fn default() -> Self {
        *CHOSEN.get_or_init(|| {
            Self::available()
                .pop()
                .map_or(Self::Portable(Portable), |(_, widest)| widest)
        })
    }
}

/// Calls `work`, which must be inlined, with the chosen vector instructions turned on.
#[inline(always)]
pub fn with_vectors<R>(work: impl FnOnce() -> R) -> R {
    Width::default().enter(work)
}

/// Whether those hold more than 128 bits.
#[inline(always)]
pub fn has_wide_vectors() -> bool {
    !matches!(Width::default(), Width::Portable(_))
}

/// Makes all searches use `portable`, `avx2` or `avx512` instructions, if the processor has them and no search
/// has run yet. It changes no result.
pub fn choose_vectors(name: &str) {
    if let Some((_, width)) = Width::available()
        .into_iter()
        .find(|(known, _)| *known == name)
    {
        CHOSEN.get_or_init(|| width);
    }
}
