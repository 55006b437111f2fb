"""Swings a pole up with the least effort, by multiple shooting in IPOPT with exact Hessians.

loopless compile cartpole.mx --wrap casadi
cc -O2 -shared -fPIC cartpole_casadi.c -o libcartpole.so -lm
python swing_up.py
"""

import casadi as ca
import numpy as np

STEPS, DT = 50, 0.04
advance = ca.external("advance", "./libcartpole.so")

problem = ca.Opti()
states = problem.variable(4, STEPS + 1)
forces = problem.variable(1, STEPS)
problem.minimize(DT * ca.sumsqr(forces))
problem.subject_to(states[:, 1:] == advance.map(STEPS)(states[:, :-1], forces, DT))
problem.subject_to(states[:, 0] == [0, np.pi, 0, 0])
problem.subject_to(states[:, -1] == 0)
problem.subject_to(problem.bounded(-15, forces, 15))
problem.subject_to(problem.bounded(-1, states[0, :], 1))
problem.set_initial(states[1, :], np.linspace(np.pi, 0, STEPS + 1))
problem.solver("ipopt", {"print_time": False}, {"print_level": 0, "sb": "yes"})
solution = problem.solve()

state = [0, np.pi, 0, 0]
for force in solution.value(forces):
    state = advance(state, force, DT)
print(f"iterations: {solution.stats()['iter_count']}")
print(f"effort: {solution.value(problem.f):.2f}")
print(f"angle from upright after replaying the forces: {abs(float(state[1])):.4f}")
