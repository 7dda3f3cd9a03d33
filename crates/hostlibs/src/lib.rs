//! The host's libraries standing in for Darwin's libz, libiconv and the like.
