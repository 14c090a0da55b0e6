//! The rules that carry a trail on when links give out, in techniques 26 to 30.
//!
//! The first rule that finds anything adds all that it finds. A finding's parents are the candidates that
//! the trail had to remove for it to appear; one without parents is of no use.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;
use whiprate_csp::Deadline;

use super::finding::Finding;
use super::forcing::Forcing;
use super::graph::Graph;
use super::simple;
use super::trail::{Mode, Tallies, Trail};
use crate::geometry::Candidate;
use crate::grid::{Marks, Room};
use crate::patterns::intersections;
use crate::patterns::subsets::Shape;

pub enum Helper {
    Intersections,
    Pairs(Shape),
    Simple,
    Forcing(&'static Forcing),
}

/// The deadline has passed.
#[derive(Debug)]
pub struct TimedOut;

pub type Cache = Mutex<FxHashMap<(u32, Marks), Arc<Vec<Finding>>>>;

/// What all chains of one step share.
pub struct Context<'a> {
    pub room: &'a Room,
    pub deadline: Deadline,
    pub cache: &'a Cache,
}

impl Context<'_> {
    /// Carries a trail on until it ends in a contradiction or no helper finds anything.
    pub fn help(
        &self,
        helpers: &[Helper],
        graph: &Graph,
        trail: &mut Trail,
        tallies: &mut Tallies,
    ) -> Result<(), TimedOut> {
        if helpers.is_empty() {
            return Ok(());
        }
        let (mut scratch, mut removed) = (graph.marks.clone(), 0);
        'halts: while trail.clash.is_none() {
            trail.offs()[removed..].iter().for_each(|&node| scratch.remove(graph.candidate(node)));
            removed = trail.offs().len();
            for helper in helpers {
                self.apply(helper, graph, &scratch, trail)?;
                if trail.offs().len() > removed {
                    trail.resume(graph, Mode::Dynamic, tallies);
                    continue 'halts;
                }
            }
            break;
        }
        Ok(())
    }

    fn apply(
        &self,
        helper: &Helper,
        graph: &Graph,
        scratch: &Marks,
        trail: &mut Trail,
    ) -> Result<(), TimedOut> {
        let (start, node) = (graph.marks, |candidate: Candidate| graph.node(candidate));
        match helper {
            Helper::Intersections => {
                let _ = intersections::scan::<()>(scratch, |found| {
                    trail.help(found.obstacles(start).map(node), found.removals(scratch).map(node), None);
                    ControlFlow::Continue(())
                });
            }
            Helper::Pairs(shape) => {
                let _ = shape.scan::<()>((scratch, self.room), 2, |found| {
                    let mut removals: Vec<_> = found.removals(scratch).map(node).collect();
                    if !removals.is_empty() {
                        removals.sort_unstable();
                        trail.help(found.obstacles(start).into_iter().map(node), removals.into_iter(), None);
                    }
                    ControlFlow::Continue(())
                });
            }
            Helper::Simple | Helper::Forcing(_) => {
                if self.deadline.passed() {
                    return Err(TimedOut);
                }
                let key = (if let Helper::Forcing(inner) = helper { inner.base } else { 0 }, scratch.clone());
                let known = self.cache.lock().unwrap().get(&key).cloned();
                let findings = match known {
                    Some(findings) => findings,
                    None => {
                        let findings = Arc::new(match helper {
                            Helper::Forcing(inner) => inner.findings(scratch, self)?,
                            _ => simple::findings(scratch),
                        });
                        let mut cache = self.cache.lock().unwrap();
                        if cache.len() > 20000 {
                            cache.clear();
                        }
                        cache.insert(key, findings.clone());
                        findings
                    }
                };
                for finding in findings.iter() {
                    let lost = finding
                        .origins
                        .iter()
                        .flat_map(|&origin| origin.members(start[origin] & !scratch[origin]));
                    let inner = Some((finding.identity, finding.complexity));
                    trail.help(lost.map(node), finding.removals.iter().copied().map(node), inner);
                }
            }
        }
        Ok(())
    }
}
