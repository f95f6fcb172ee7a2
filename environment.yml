name: linreg-course
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - numpy
  - matplotlib-base
  - ipywidgets
  - anywidget
  - jupyterlab
  - pandas
  - openpyxl
  - pip
  - pip:
      # The course itself. pyproject.toml holds the version limits and the few other packages.
      - -e .
