//! NSPortMessage.

use crate::prelude::*;

#[class(NSObject)]
pub struct NSPortMessage {
    #[property(readonly)]
    sendPort: Property<Option<Retained<NSPort>>>,
    #[property(readonly)]
    receivePort: Property<Option<Retained<NSPort>>>,
    #[property(readonly)]
    components: Property<Option<Retained<NSArray>>>,
    #[property]
    msgid: Property<u32>,
}

#[methods]
impl NSPortMessage {
    pub fn initWithSendPort_receivePort_components(
        &self,
        send_port: Option<&NSPort>,
        receive_port: Option<&NSPort>,
        components: Option<&NSArray>,
    ) -> Retained<Self> {
        let this = self.ivars();
        this.sendPort.set(send_port.map(NSPort::retained));
        this.receivePort.set(receive_port.map(NSPort::retained));
        this.components
            .set(components.map(|components| components.copy().cast()));
        self.retained()
    }

    fn sendBeforeDate(&self, limit: Option<&NSDate>) -> bool {
        let (components, reply_port) = (self.components(), self.receivePort());
        self.sendPort().is_some_and(|port| {
            let id = self.msgid() as usize;
            port.sendBeforeDate_msgid_components_from_reserved(
                limit,
                id,
                components.as_deref(),
                reply_port.as_deref(),
                0,
            )
        })
    }
}
