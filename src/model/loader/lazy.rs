//! Loads the model when it is first asked to write, so that steps which need none never wait for it.

use std::cell::{OnceCell, RefCell};
use std::path::PathBuf;

use anyhow::{Result, anyhow};

use super::shipped::DEFAULT;
use super::{Loading, Model, ModelChoice};
use crate::prompt::layout::Transcript;
use crate::prompt::{
    BatchWatch, Filled, Inside, Layout, Prediction, Request, Score, ScoredToken, View, Watch, WorldModel,
};
use crate::sim::canvas::{Identity, Trace};

pub struct LazyModel<'a> {
    choice: ModelChoice,
    progress: RefCell<Box<dyn FnMut(Loading) + 'a>>,
    loaded: OnceCell<Result<Model>>,
    /// The last model that this one was compared with.
    rival: Option<(ModelChoice, Model)>,
}

impl<'a> LazyModel<'a> {
    pub fn new(choice: &ModelChoice, progress: impl FnMut(Loading) + 'a) -> Self {
        Self {
            choice: choice.clone(),
            progress: RefCell::new(Box::new(progress)),
            loaded: OnceCell::new(),
            rival: None,
        }
    }

    pub fn choice(&self) -> &ModelChoice {
        &self.choice
    }

    pub fn load(&self) -> &Result<Model> {
        self.loaded.get_or_init(|| self.choice.load(&mut *self.progress.borrow_mut()))
    }

    /// Another model to compare this one with, which stays loaded until a third is asked for.
    pub fn rival(&mut self, model: Option<PathBuf>, adapter: Option<PathBuf>) -> Result<&mut dyn WorldModel> {
        let choice = self.choice.with(model, adapter);
        if choice == self.choice {
            return Ok(self);
        }
        let rival = match self.rival.take().filter(|(loaded, _)| *loaded == choice) {
            Some((_, rival)) => rival,
            None => choice.load(self.progress.get_mut())?,
        };
        Ok(&mut *self.rival.insert((choice, rival)).1)
    }

    /// `None` is the shipped adapter. One that does not load leaves the model as it is.
    pub fn switch_adapter(&mut self, adapter: Option<PathBuf>) -> Result<()> {
        let mut choice = self.choice.clone();
        choice.adapter = adapter;
        choice.check()?;
        // An adapter says which model it is for, and how that is asked.
        if matches!(self.loaded.get(), Some(Ok(_))) {
            return self.switch(choice);
        }
        self.loaded.take();
        self.choice = choice;
        Ok(())
    }

    /// `None` is the default model. With no `adapter`, the present one stays if it fits. A model that does not load
    /// leaves this one as it is.
    pub fn switch_model(&mut self, model: Option<PathBuf>, adapter: Option<PathBuf>) -> Result<()> {
        let named = model.clone().unwrap_or(DEFAULT.base.id.into());
        let kept = self.choice.with(Some(named), self.choice.adapter.clone());
        let named_alone = self.choice.with(model, adapter);
        let fits = || kept.checkpoint(&mut |_| {}).and_then(|checkpoint| kept.adapter(&checkpoint)).is_ok();
        self.switch(if named_alone.adapter.is_none() && kept.adapter.is_some() && fits() { kept } else { named_alone })
    }

    fn switch(&mut self, choice: ModelChoice) -> Result<()> {
        self.loaded = OnceCell::from(Ok(choice.load(self.progress.get_mut())?));
        self.choice = choice;
        Ok(())
    }

    fn with_loaded<T>(&mut self, work: impl FnOnce(&mut Model) -> Result<T>) -> Result<T> {
        let mut model = self.loaded.take().unwrap_or_else(|| self.choice.load(self.progress.get_mut()))?;
        let done = work(&mut model);
        self.loaded = OnceCell::from(Ok(model));
        done
    }

    /// Lets the next use try again, as after a network has come back. True if there was a failure.
    pub fn forget_failure(&mut self) -> bool {
        matches!(self.loaded.get(), Some(Err(_))) && self.loaded.take().is_some()
    }
}

impl WorldModel for LazyModel<'_> {
    fn cost(&self, text: &str) -> usize {
        // If loading failed, `fill` says why.
        self.load().as_ref().map_or(0, |model| model.cost(text))
    }

    fn layout(&self) -> &dyn Layout {
        self.load().as_ref().map_or(&Transcript, |model| model.layout())
    }

    fn fill(&mut self, request: &Request, watch: &mut Watch) -> Result<Filled> {
        self.with_loaded(|model| model.fill(request, watch))
    }

    fn chooses_lengths(&self) -> bool {
        self.load().as_ref().is_ok_and(|model| model.chooses_lengths())
    }

    fn batch_size(&self) -> usize {
        self.load().as_ref().map_or(1, |model| model.batch_size())
    }

    fn fill_batch(&mut self, requests: &[Request], watch: &mut BatchWatch) -> Vec<Result<Filled>> {
        let filled = self.with_loaded(|model| Ok(model.fill_batch(requests, watch)));
        filled.unwrap_or_else(|error| {
            let others: Vec<_> = requests.iter().skip(1).map(|_| Err(anyhow!("{error:#}"))).collect();
            // The first keeps the error's type, by which callers explain it.
            [Err(error)].into_iter().chain(others).collect()
        })
    }

    fn score(&mut self, request: &Request, answers: &[String], watch: &mut Watch) -> Result<Vec<Score>> {
        self.with_loaded(|model| model.score(request, answers, watch))
    }

    fn likelihood(&mut self, request: &Request, answers: &[String], watch: &mut Watch) -> Result<Vec<ScoredToken>> {
        self.with_loaded(|model| model.likelihood(request, answers, watch))
    }

    fn look_inside(&mut self, request: &Request, trace: &Trace, at: Prediction, watch: &mut Watch) -> Result<Inside> {
        self.with_loaded(|model| model.look_inside(request, trace, at, watch))
    }

    fn identity(&self) -> Option<Identity> {
        self.load().as_ref().ok().map(Model::identity)
    }

    fn views(&self, request: &Request, answers: &[String]) -> Result<Vec<View>> {
        self.load().as_ref().map_err(|error| anyhow!("{error:#}"))?.views(request, answers)
    }
}
