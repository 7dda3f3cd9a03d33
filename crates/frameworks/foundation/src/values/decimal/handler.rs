//! NSDecimalNumberHandler, and the protocol that it adopts.

use super::NO_SCALE;
use crate::prelude::*;

string_constants! {
    NSDecimalNumberExactnessException,
    NSDecimalNumberOverflowException,
    NSDecimalNumberUnderflowException,
    NSDecimalNumberDivideByZeroException,
}

#[protocol]
pub trait NSDecimalNumberBehaviors {
    fn roundingMode(&self) -> NSRoundingMode;
    fn scale(&self) -> i16;
    fn exceptionDuringOperation_error_leftOperand_rightOperand(
        &self,
        operation: Sel,
        error: NSCalculationError,
        left: Option<&NSDecimalNumber>,
        right: Option<&NSDecimalNumber>,
    ) -> Option<Retained<NSDecimalNumber>>;
}

#[derive(Clone, Copy)]
struct Settings {
    mode: NSRoundingMode,
    scale: i16,
    /// For exactness, overflow, underflow and division by zero.
    raises: [bool; 4],
}

const DEFAULT: Settings = Settings {
    mode: NSRoundingMode::PLAIN,
    scale: NO_SCALE,
    raises: [false, true, true, true],
};

fn raising_keys() -> [&'static NSString; 4] {
    [
        ns!("NS.raise.exactness"),
        ns!("NS.raise.overflow"),
        ns!("NS.raise.underflow"),
        ns!("NS.raise.dividebyzero"),
    ]
}

#[class(NSObject, NSDecimalNumberBehaviors, NSCoding)]
pub struct NSDecimalNumberHandler {
    #[default(DEFAULT.into())]
    settings: Property<Settings>,
}

#[methods]
impl NSDecimalNumberHandler {
    pub fn defaultDecimalNumberHandler() -> &'static Self {
        static HANDLER: std::sync::OnceLock<Retained<NSDecimalNumberHandler>> =
            std::sync::OnceLock::new();
        HANDLER.get_or_init(|| Self::with(Default::default()))
    }

    pub fn decimalNumberHandlerWithRoundingMode_scale_raiseOnExactness_raiseOnOverflow_raiseOnUnderflow_raiseOnDivideByZero(
        class: Class,
        mode: NSRoundingMode,
        scale: i16,
        exactness: bool,
        overflow: bool,
        underflow: bool,
        zero: bool,
    ) -> Retained<Self> {
        class.alloc::<Self>()
            .initWithRoundingMode_scale_raiseOnExactness_raiseOnOverflow_raiseOnUnderflow_raiseOnDivideByZero(
                mode, scale, exactness, overflow, underflow, zero,
            )
    }

    pub fn initWithRoundingMode_scale_raiseOnExactness_raiseOnOverflow_raiseOnUnderflow_raiseOnDivideByZero(
        &self,
        mode: NSRoundingMode,
        scale: i16,
        exactness: bool,
        overflow: bool,
        underflow: bool,
        zero: bool,
    ) -> Retained<Self> {
        let raises = [exactness, overflow, underflow, zero];
        self.ivars().settings.set(Settings {
            mode,
            scale,
            raises,
        });
        self.retained()
    }

    fn roundingMode(&self) -> NSRoundingMode {
        self.ivars().settings.get().mode
    }

    fn scale(&self) -> i16 {
        self.ivars().settings.get().scale
    }

    fn exceptionDuringOperation_error_leftOperand_rightOperand(
        &self,
        _operation: Sel,
        error: NSCalculationError,
        _left: Option<&NSDecimalNumber>,
        _right: Option<&NSDecimalNumber>,
    ) -> Option<Retained<NSDecimalNumber>> {
        let [exactness, overflow, underflow, zero] = self.ivars().settings.get().raises;
        let (name, fault) = match error {
            NSCalculationError::LOSS_OF_PRECISION if exactness => {
                (&NSDecimalNumberExactnessException, "exactness")
            }
            NSCalculationError::OVERFLOW if overflow => {
                (&NSDecimalNumberOverflowException, "overflow")
            }
            NSCalculationError::UNDERFLOW if underflow => {
                (&NSDecimalNumberUnderflowException, "underflow")
            }
            NSCalculationError::DIVIDE_BY_ZERO if zero => {
                (&NSDecimalNumberDivideByZeroException, "divide by zero")
            }
            NSCalculationError::NONE | NSCalculationError::LOSS_OF_PRECISION => return None,
            _ => return Some(NSDecimalNumber::notANumber()),
        };
        raise!(name, "NSDecimalNumber {fault} exception")
    }

    fn encodeWithCoder(&self, coder: &NSCoder) {
        let Settings {
            mode,
            scale,
            raises,
        } = self.ivars().settings.get();
        if !coder.allowsKeyedCoding() {
            coder.encode_value(mode);
            coder.encode_value(scale);
            return raises
                .into_iter()
                .for_each(|raises| coder.encode_value(i8::from(raises)));
        }
        coder.encodeInt_forKey(mode.0 as i32, ns!("NS.roundingMode"));
        coder.encodeInt_forKey(scale.into(), ns!("NS.scale"));
        for (raises, key) in raises.into_iter().zip(raising_keys()) {
            coder.encodeBool_forKey(raises, key);
        }
    }

    fn initWithCoder(&self, coder: &NSCoder) -> Retained<Self> {
        self.ivars().settings.set(match coder.allowsKeyedCoding() {
            true => Settings {
                mode: NSRoundingMode(coder.decodeIntForKey(ns!("NS.roundingMode")) as usize),
                scale: match coder.containsValueForKey(ns!("NS.scale")) {
                    true => coder.decodeIntForKey(ns!("NS.scale")) as i16,
                    false => NO_SCALE,
                },
                raises: raising_keys().map(|key| coder.decodeBoolForKey(key)),
            },
            false => Settings {
                mode: coder.decode_value(),
                scale: coder.decode_value(),
                raises: [(); 4].map(|()| coder.decode_value::<i8>() != 0),
            },
        });
        self.retained()
    }
}
