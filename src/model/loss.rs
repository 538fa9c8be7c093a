//! Weighted cross-entropy over the vocabulary, fused because the logits are the largest tensor in training.

use candle_core::{CpuStorage, CustomOp2, DType, Device, Layout, Result, Shape, Tensor};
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
    let unused = Tensor::zeros((targets.len(), 2), DType::F32, &Device::Cpu)?;
    let (filler, adapted) = (logits.adapted.as_ref().map(|_| filler), logits.adapted.as_ref().unwrap_or(&unused));
    let loss = CrossEntropy { filler, targets: targets.to_vec(), offers: logits.offers.clone() };
    logits.words.to_device(&Device::Cpu)?.apply_op2(&adapted.contiguous()?.to_device(&Device::Cpu)?, loss)
}

struct CrossEntropy {
    /// `None` where no adapter scores the filler and the offers.
    filler: Option<Token>,
    targets: Vec<Target>,
    offers: Vec<Option<Token>>,
}

impl CrossEntropy {
    fn probabilities(&self, position: usize, words: &[f32], adapted: &[f32], out: &mut [f32]) {
        out.copy_from_slice(words);
        if let Some(filler) = self.filler {
            Logits::adapt(out, adapted, filler, self.offers[position]);
        }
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
        adapted: &CpuStorage,
        adapted_layout: &Layout,
    ) -> Result<(CpuStorage, Shape)> {
        let mut row = vec![0.0; layout.dims()[1]];
        let rows = floats(words, layout)?.chunks(row.len()).zip(floats(adapted, adapted_layout)?.chunks(2));
        let terms = rows.zip(&self.targets).enumerate().map(|(position, ((words, adapted), target))| {
            self.probabilities(position, words, adapted, &mut row);
            -target.weight * row[target.token as usize].max(f32::MIN_POSITIVE).ln()
        });
        Ok((CpuStorage::F32(vec![terms.sum()]), Shape::from(())))
    }

    fn bwd(
        &self,
        words: &Tensor,
        adapted: &Tensor,
        _: &Tensor,
        gradient: &Tensor,
    ) -> Result<(Option<Tensor>, Option<Tensor>)> {
        let (width, gradient) = (words.dim(1)?, gradient.to_scalar::<f32>()?);
        let mut of_words = vec![0.0; words.elem_count()];
        let mut of_adapted = adapted.flatten_all()?.to_vec1::<f32>()?;
        with_floats(words, |words| {
            let rows = of_words.chunks_mut(width).zip(words.chunks(width));
            for (position, ((row, words), adapted)) in rows.zip(of_adapted.chunks_mut(2)).enumerate() {
                let target = self.targets[position];
                self.probabilities(position, words, adapted, row);
                row[target.token as usize] -= 1.0;
                row.iter_mut().for_each(|cell| *cell *= target.weight * gradient);
                if let Some(filler) = self.filler {
                    adapted[1] = self.offers[position].map_or(0.0, |offer| row[offer as usize]);
                    adapted[0] = std::mem::take(&mut row[filler as usize]);
                }
            }
            Ok(())
        })?;
        let like =
            |values: Vec<f32>, tensor: &Tensor| Tensor::from_vec(values, tensor.shape(), tensor.device()).map(Some);
        Ok((like(of_words, words)?, like(of_adapted, adapted)?))
    }
}
