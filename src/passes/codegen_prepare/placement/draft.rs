//! A trial, with all that a transform needs in order to judge it.

use std::ops::{Deref, DerefMut};

use crate::edit::trial::{Script, Trial};
use crate::passes::codegen_prepare::{Cx, State};
use crate::target::Machine;

pub struct Draft<'d, 'a> {
    trial: Trial<'d, 'a>,
    pub machine: &'d Machine,
    pub state: &'d mut State,
}

impl<'d, 'a> Draft<'d, 'a> {
    pub fn new(cx: &'d mut Cx<'_, 'a>) -> Self {
        Self { trial: cx.editor.trial(), machine: cx.machine, state: &mut cx.state }
    }

    pub fn into_script(self) -> Script {
        self.trial.into_script()
    }
}

impl<'d, 'a> Deref for Draft<'d, 'a> {
    type Target = Trial<'d, 'a>;

    fn deref(&self) -> &Self::Target {
        &self.trial
    }
}

impl DerefMut for Draft<'_, '_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.trial
    }
}
