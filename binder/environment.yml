# Pinned, so that a Binder link keeps working. After a change, run `make binder`.
name: kitchen-table
channels:
  - conda-forge
dependencies:
  - python=3.12
  - anywidget=0.11.0
  - beautifulsoup4=4.15.0
  - ipykernel=7.4.0
  - ipywidgets=8.1.9
  - jinja2=3.1.6
  - jupyter_client=8.10.0
  - jupyter_server=2.21.1
  - jupyterlab=4.6.4
  - markupsafe=3.0.4
  - matplotlib-base=3.11.2
  - mistune=3.3.4
  - nbconvert-core=7.17.2
  - nbformat=5.11.1
  - notebook=7.6.3  # repo2docker installs an older one, which this JupyterLab would break
  - numpy=2.5.4
  - platformdirs=4.13.0
  - psutil=7.2.2
  - tornado=6.5.10
  - traitlets=5.16.1
  - voila=0.5.11
  - wheel=0.48.0
  - pip
  - pip:
      - latex2mathml==3.81.1
      - segno==1.6.6
      - treys==0.1.8
