//! Weighted cross-entropy over the vocabulary, fused because the logits are the largest tensor in training.

use candle_core::{CpuStorage, CustomOp2, Device, Layout, Result, Shape, Tensor};
use rten_simd::SimdOp;
use rten_vecmath::Softmax;

use super::Token;
use super::fast::{floats, with_floats};
use super::network::Logits;

#[derive(Clone, Copy, Debug)]
pub struct Target {
    pub token: Token,
    pub weight: f32,
}

/// The weighted sum of each position's negative log-probability.
pub fn cross_entropy(logits: &Logits, filler: Token, targets: &[Target]) -> Result<Tensor> {
    let Some(filler_logits) = &logits.filler else { candle_core::bail!("a loss needs an adapter") };
    let loss = CrossEntropy { filler: filler as usize, targets: targets.to_vec() };
    logits.words.to_device(&Device::Cpu)?.apply_op2(&filler_logits.to_device(&Device::Cpu)?, loss)
}

struct CrossEntropy {
    filler: usize,
    targets: Vec<Target>,
}

impl CrossEntropy {
    fn probabilities(&self, words: &[f32], filler_logit: f32, out: &mut [f32]) {
        out.copy_from_slice(words);
        out[self.filler] = filler_logit;
        Softmax::new_mut(out).dispatch();
    }
}

impl CustomOp2 for CrossEntropy {
    fn name(&self) -> &'static str {
        "cross-entropy"
    }

    fn cpu_fwd(
        &self,
        words: &CpuStorage,
        layout: &Layout,
        filler: &CpuStorage,
        filler_layout: &Layout,
    ) -> Result<(CpuStorage, Shape)> {
        let mut row = vec![0.0; layout.dims()[1]];
        let rows = floats(words, layout)?.chunks(row.len()).zip(floats(filler, filler_layout)?);
        let terms = rows.zip(&self.targets).map(|((words, &filler), target)| {
            self.probabilities(words, filler, &mut row);
            -target.weight * row[target.token as usize].max(f32::MIN_POSITIVE).ln()
        });
        Ok((CpuStorage::F32(vec![terms.sum()]), Shape::from(())))
    }

    fn bwd(
        &self,
        words: &Tensor,
        filler: &Tensor,
        _: &Tensor,
        gradient: &Tensor,
    ) -> Result<(Option<Tensor>, Option<Tensor>)> {
        let (width, gradient) = (words.dim(1)?, gradient.to_scalar::<f32>()?);
        let mut of_words = vec![0.0; words.elem_count()];
        let mut of_filler = filler.to_vec1::<f32>()?;
        with_floats(words, |words| {
            let rows = of_words.chunks_mut(width).zip(words.chunks(width));
            for ((row, words), (filler, target)) in rows.zip(of_filler.iter_mut().zip(&self.targets)) {
                self.probabilities(words, *filler, row);
                row[target.token as usize] -= 1.0;
                row.iter_mut().for_each(|cell| *cell *= target.weight * gradient);
                *filler = std::mem::take(&mut row[self.filler]);
            }
            Ok(())
        })?;
        let like =
            |values: Vec<f32>, tensor: &Tensor| Tensor::from_vec(values, tensor.shape(), tensor.device()).map(Some);
        Ok((like(of_words, words)?, like(of_filler, filler)?))
    }
}
