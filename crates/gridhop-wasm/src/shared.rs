//! A scene that its answers keep alive, and that may still be changed.

use std::cell::{Ref, RefCell, RefMut};
use std::rc::Rc;

use gridhop_formats::{Error, Result, Scene};

#[derive(Clone)]
pub struct Shared(Rc<RefCell<Scene>>);

impl Shared {
    pub fn new(scene: Scene) -> Self {
        Self(Rc::new(scene.into()))
    }

    /// A change calls nothing back, so none can be under way.
    pub fn get(&self) -> Ref<'_, Scene> {
        self.0.borrow()
    }

    pub fn to_change(&self) -> Result<RefMut<'_, Scene>> {
        let refusal = |_| Error::invalid("a callback cannot change the world that its call is using");
        self.0.try_borrow_mut().map_err(refusal)
    }
}

/// As JSON, by their numbers.
pub fn layer_names(scene: &Scene) -> String {
    serde_json::json!(scene.layer_names()).to_string()
}
