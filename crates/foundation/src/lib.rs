//! Joins the runtime to GNUstep Base.
