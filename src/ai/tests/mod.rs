mod duels;
