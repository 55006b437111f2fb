"""Finds a robot from its distances to four beacons, and draws its path in particle_filter.png.

loopless compile particles.mx --wrap python -o package
pip install ./package matplotlib
python particle_filter.py
"""

import numpy as np
from matplotlib.figure import Figure
from particles import move_and_weigh

COUNT, STEPS, RANGE_NOISE = 20_000, 60, 0.3
BEACONS = np.array([[0.0, 10, 10, 0], [0, 0, 10, 10]])
ODOMETRY, ODOMETRY_NOISE = [0.3, 0.1], [0.05, 0.03]
random = np.random.default_rng(1)

# At first the robot could be anywhere, facing any way.
poses = random.uniform([0, 0, -np.pi], [10, 10, np.pi], (COUNT, 3))
robot = np.array([5.0, 2, 0])
path, estimates = [], []
for _ in range(STEPS):
    slip = random.normal(0, ODOMETRY_NOISE)
    robot, _ = move_and_weigh(robot, slip, ODOMETRY, BEACONS, np.zeros(4), RANGE_NOISE)
    ranges = np.linalg.norm(BEACONS.T - robot[:2], axis=1) + random.normal(0, RANGE_NOISE, 4)

    # The first axis of poses and slips numbers the particles, which share the other arguments.
    slips = random.normal(0, ODOMETRY_NOISE, (COUNT, 2))
    poses, weights = move_and_weigh(poses, slips, ODOMETRY, BEACONS, ranges, RANGE_NOISE)
    weights /= weights.sum()
    path.append(robot[:2])
    estimates.append(weights @ poses[:, :2])
    poses = poses[random.choice(COUNT, COUNT, p=weights)]

path, estimates = np.array(path), np.array(estimates)
print(f"mean error: {np.linalg.norm(path - estimates, axis=1)[10:].mean():.2f}")

figure = Figure(figsize=(6, 6))
axes = figure.subplots(subplot_kw={"aspect": "equal", "xlabel": "x", "ylabel": "y"})
axes.plot(*poses[:500, :2].T, ".", color="lightgray", label="last particles")
axes.plot(*path.T, label="robot")
axes.plot(*estimates.T, "--", label="estimate")
axes.plot(*BEACONS, "k^", label="beacons")
axes.legend(loc="center")
figure.savefig("particle_filter.png")
