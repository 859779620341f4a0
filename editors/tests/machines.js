// Machines without errors or warnings, for the tests to spoil.

export const guard = `-- Chase whoever is near, while health lasts.
return {
    parameters = {
        distance = { type = "float", default = 100 },
        health = { type = "int", default = 100 },
    },
    states = {
        Patrol = { transitions = { { to = "Chase", conditions = "distance < 5 and health > 20" } } },
        Chase = { transitions = { { to = "Patrol", conditions = "distance > 9 and timeIn(Chase) > 2" } } },
    },
}
`;

export const orc = `return {
    parameters = { distance = { type = "float", default = 50 } },
    states = {
        Lurk = { transitions = { { to = "Jab", conditions = "distance < 8" } } },
        Jab = { include = "parts/lunge.fsm", with = { windup = 0.2 }, next = "Lurk" },
    },
}
`;

export const lunge = `-- The distance decides whether it lands.
return {
    settings = { windup = 0.5 },
    parameters = { distance = "float" },
    states = {
        Windup = { duration = "windup", next = "Strike" },
        Strike = { transitions = { { to = "Recover", conditions = "distance < 2", action = "distance" } } },
        Recover = { duration = 0.3, final = true },
    },
}
`;
