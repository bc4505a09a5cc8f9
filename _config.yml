title: Star Fleet Battles, live
author: The sfbkit contributors
copyright: "2027, the sfbkit contributors. Unofficial: Star Fleet Battles is © Amarillo Design Bureau, Inc."
only_build_toc_files: true

execute:
  execute_notebooks: cache
  timeout: 300
  stderr_output: error

parse:
  myst_enable_extensions: [colon_fence, deflist, dollarmath]

latex:
  use_jupyterbook_latex: false

sphinx:
  config:
    # Jupyter Book's usual theme and extras put 0.7 MB, gzipped, in front of every first answer.
    extensions: [myst_nb, jupyter_book, sphinx_external_toc, sfbkit_widgets.site.extension]
    # Extra packages for cells to import on the site, as pip names them: [icepool, numpy>=2]
    browser_packages: [icepool]
    html_theme: furo
    html_theme_options:
      top_of_page_buttons: []
      light_css_variables:
        font-stack: system-ui, -apple-system, "Segoe UI", Roboto, "Noto Sans", sans-serif
        font-stack--headings: var(--font-stack)
        color-brand-primary: "#1d54b4"
        color-brand-content: "#1d54b4"
        color-brand-visited: "#1d54b4"
        color-foreground-muted: "#505c70"
      dark_css_variables:
        color-brand-primary: "#8fb8ff"
        color-brand-content: "#8fb8ff"
        color-brand-visited: "#8fb8ff"
        color-foreground-muted: "#aeb9cb"
        color-foreground-primary: "#e0e5ee"
        color-background-primary: "#11151c"
        color-background-secondary: "#171d28"
    pygments_style: a11y-high-contrast-light
    pygments_dark_style: a11y-high-contrast-dark
    html_copy_source: false
    html_use_index: false
    html_show_sphinx: false
    myst_heading_anchors: 3
    nb_ipywidgets_js: {}
    nb_merge_streams: true
