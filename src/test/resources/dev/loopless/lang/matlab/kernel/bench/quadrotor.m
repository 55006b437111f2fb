function next = quadrotor(x, u, inertia, mass, h)
arguments
    x (13,1)
    u (4,1)
    inertia (3,1)
    mass (1,1)
    h (1,1)
end
J = diag(inertia);
k1 = dynamics(x, u, J, mass);
k2 = dynamics(x + h / 2 * k1, u, J, mass);
k3 = dynamics(x + h / 2 * k2, u, J, mass);
k4 = dynamics(x + h * k3, u, J, mass);
next = x + h / 6 * (k1 + 2 * k2 + 2 * k3 + k4);
end

function slope = dynamics(x, u, J, mass)
w = x(4);
a = x(5:7);
v = x(8:10);
rate = x(11:13);
up = [2 * (a(1) * a(3) + w * a(2)); 2 * (a(2) * a(3) - w * a(1)); 1 - 2 * (a(1)^2 + a(2)^2)];
slope = [v
    -0.5 * dot(a, rate)
    0.5 * (w * rate + cross(a, rate))
    up * (u(1) / mass) - [0; 0; 9.81]
    J \ (u(2:4) - cross(rate, J * rate))];
end
