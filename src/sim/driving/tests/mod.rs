//! Rules proven through the real schedule.

mod cornell;
mod fishtails;
mod handling;
mod hazards;
mod hovercraft;
mod maneuvers;
mod off_road;
mod performance;
mod phases;
mod roadholding;
mod rolls;
mod skids;
mod speed;
mod spins;
mod stunts;
mod ten_phases;
mod terrain;
mod tires;
mod towing;
mod treads;
