//! The generic core of whiprate: constraint models, chains and the strategies that rate with them.
