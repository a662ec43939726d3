//! `via = Proxy`: convert, and send the proxy.

use core::marker::PhantomData;

use crate::bits::{Form, Outcome, Report, Sink, Source};
use crate::error::Cause;
use crate::layout::Layout;

/// A type that converts to and from `Proxy`.
#[diagnostic::on_unimplemented(
    message = "`via = {Proxy}` cannot convert `{Self}`",
    label = "this needs `{Self}: Clone + TryInto<{Proxy}>` and `{Proxy}: TryInto<{Self}>`",
    note = "implement `Clone`, and `From` or `TryFrom` both ways; inside an `Option`, array or list, write `each(via = ...)`"
)]
pub trait Via<Proxy>: Sized {
    /// How it is sent, if the proxy is sent by `F`.
    type ViaForm<F: Form<Proxy>>: Form<Self>;
}

#[diagnostic::do_not_recommend]
impl<T: Clone + TryInto<Proxy>, Proxy: TryInto<T>> Via<Proxy> for T {
    type ViaForm<F: Form<Proxy>> = ViaForm<Proxy, F>;
}

pub struct ViaForm<Proxy, F>(PhantomData<(Proxy, F)>);

impl<T: Clone + TryInto<Proxy>, Proxy: TryInto<T>, F: Form<Proxy>> Form<T> for ViaForm<Proxy, F> {
    const NODE: &'static Layout = &{
        let mut layout = F::NODE.copy();
        layout.runs_user_code = true;
        layout
    };

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write<S: Sink>(value: &T, sink: &mut S) -> Outcome {
        match value.clone().try_into() {
            Ok(proxy) => F::write(&proxy, sink),
            Err(_) => {
                Err(sink.report().refuse(sink.position(), Cause::Conversion { packing: true }))
            }
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read<S: Source>(source: &mut S) -> Outcome<T> {
        let at = source.position();
        F::read(source)?
            .try_into()
            .map_err(|_| source.report().refuse(at, Cause::Conversion { packing: false }))
    }
}
