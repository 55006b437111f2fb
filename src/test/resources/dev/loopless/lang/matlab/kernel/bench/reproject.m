function residual = reproject(camera, point, pixel)
arguments
    camera (9,1)
    point (3,1)
    pixel (2,1)
end
r = camera(1:3);
angle = sqrt(dot(r, r));
axis = r / angle;
p = point * cos(angle) + cross(axis, point) * sin(angle) + axis * (dot(axis, point) * (1 - cos(angle)));
p = p + camera(4:6);
u = -p(1:2) / p(3);
r2 = dot(u, u);
residual = camera(7) * (1 + r2 * (camera(8) + camera(9) * r2)) * u - pixel;
end
