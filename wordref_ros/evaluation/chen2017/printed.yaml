# The figures printed in Chen (2017). Each table has its columns, then its rows by name.
# KW and FS are keywords and full sentences; S, D and T are 1, 2 and 3 objects a lesson.
# A null could not be read in our copy.

'3.1':
  columns: &subsets [full, 2c-2s, 3c-3s, 4c, 4c-2s, 4s, 4s-2c]
  rows:
    correlation: [0.79162, 0.9171, 0.75409, 0.96796, 0.785, 0.74471, 0.78409]
    k by correlation: [8, 4, 6, 4, 6, 4, 6]
    distance: [1.5151, 1.0969, 1.2551, 1.0313, 1.582, 1.4139, 1.4499]
    k by distance: [8, 4, 6, 4, 6, 4, 6]

'3.2':
  columns: *subsets
  rows:
    correlation: [0.80138, 0.966, 0.91964, 0.86686, 0.80875, null, null]
    nu by correlation: [0.65, 0.4, 0.25, 0.8, 0.5, 0.45, 0.75]
    k by correlation: [8, 4, 6, 4, 5, 5, 6]
    distance: [1.3014, 1.0496, 1.1558, 1.2083, 1.887, 1.6507, 1.3653]
    nu by distance: [0.55, 0.3, 0.25, 0.8, 0.45, 0.45, 0.75]
    k by distance: [8, 4, 6, 4, 7, 5, 6]

'3.3':
  columns: *subsets
  rows:
    error: [0.58007, 0.2837, 0.3826, 0.28633, 0.42, 0.19472, 0.38529]
    k by error: [12, 14, 12, 12, 12, 4, 10]
    1 - Gini: [2.2404e-8, 4.2991e-7, 1.0546e-7, 4.7441e-7, 8.8561e-8, 6.0488e-7, 1.2396e-7]
    k by 1 - Gini: [3, 2, 2, 2, 2, 2, 2]
    both: [0.60592, 0.33183, 0.39992, 0.34057, 0.47421, 0.19472, 0.41137]
    k by both: [8, 4, 6, 4, 6, 4, 6]

'4.1':
  columns: &strategies [MRES S, MRES D, MRES T, CBE S, CBE D, CBE T, random S, random D, random T]
  rows:
    NMF KW: [1, 0.901, 0.829, 0.966, 0.872, 0.816, 0.964, 0.882, 0.82]
    LDA KW: [0.915, 0.873, 0.828, 0.91, 0.838, 0.723, 0.926, 0.834, 0.723]
    NMF FS: [0.827, 0.686, 0.631, 0.784, 0.675, 0.533, 0.746, 0.617, 0.497]
    LDA FS: [0.844, 0.744, 0.667, 0.784, 0.645, 0.508, 0.795, 0.635, 0.51]

'4.2':
  columns: *strategies
  rows:
    NMF KW: [0.996, 0.895, 0.802, 0.97, 0.866, 0.802, 0.96, 0.884, 0.811]
    LDA KW: [0.8965, 0.855, 0.805, 0.888, 0.815, 0.695, 0.9018, 0.813, 0.697]
    NMF FS: [0.873, 0.741, 0.67, 0.84, 0.747, 0.61, 0.807, 0.682, 0.527]
    LDA FS: [0.945, 0.87, 0.8007, 0.906, 0.798, 0.672, 0.906, 0.801, 0.674]

'4.3':
  columns: [Img2T samples, Img2T level, T2img samples, T2img level]
  rows:
    S k-means: [110, 0.80, 110, 0.95]
    S incremental: [110, 0.60, 110, 0.90]
    D k-means: [175, 0.75, 125, 0.95]
    D incremental: [175, 0.55, 125, 0.80]
    T k-means: [250, 0.70, 170, 0.95]
    T incremental: [250, 0.50, 170, 0.70]

'5.1':
  columns: [MRES R-NXT, MRES R-WHT, CBE R-NXT, CBE R-WHT, random R-NXT, random R-WHT]
  rows:
    KW S: [0.29, 0, 0.31, 0, 0.31, 0]
    KW D: [0.84, 1, 1.15, 0.34, 1.17, 0.30]
    KW T: [1.74, 2.04, 2.38, 0.89, 2.41, 0.90]
    FS S: [0.34, 0, 0.32, 0, 0.32, 0]
    FS D: [0.98, 1, 1.16, 0.34, 1.17, 0.31]
    FS T: [1.92, 2.02, 2.38, 0.87, 2.41, 0.88]

# The first two rows of 5.2 and 5.3 are differences of 4.1 and 4.2, which settles their labels.
'5.2':
  columns: &gains [MRES D, MRES T, CBE D, CBE T]
  rows:
    allowed KW: [0.039, 0.107, 0.004, 0]
    allowed FS: [0.109, 0.157, 0.01, -0.002]
    inhibited KW: [0.003, 0.013, -0.009, -0.004]
    inhibited FS: [0.036, 0.026, 0, 0.005]

'5.3':
  columns: *gains
  rows:
    allowed KW: [0.042, 0.108, 0.002, -0.002]
    allowed FS: [0.069, 0.1267, -0.003, -0.002]
    inhibited KW: [0.003, 0.022, -0.006, 0.005]
    inhibited FS: [0.033, 0.022, 0.005, -0.009]

'5.4':
  columns: [MRES, CBE, random]
  rows:
    KW S: [0.30, 0.32, 0.32]
    KW D: [1.18, 1.26, 1.27]
    KW T: [2.74, 2.84, 2.80]
    FS S: [0.33, 0.31, 0.32]
    FS D: [1.27, 1.25, 1.25]
    FS T: [2.85, 2.88, 2.84]

# The share of exploration; exploitation is the rest.
'5.5':
  columns: [S, D, T]
  rows:
    allowed KW: [0.9256, 0.90, 0.8985]
    allowed FS: [0.9067, 0.8314, 0.8913]
    inhibited KW: [0.9395, 0.8779, 0.8933]
    inhibited FS: [0.9562, 0.9528, 0.7313]
