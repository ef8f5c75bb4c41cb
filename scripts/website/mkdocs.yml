# `python -m scripts.website` adds the pages and their order.
site_name: gamelib
strict: true
use_directory_urls: false
validation: {absolute_links: warn, unrecognized_links: warn, anchors: warn}
theme:
  name: material
  font: false
  palette: {primary: custom, accent: custom}
  icon: {logo: material/dice-5}
  features: [navigation.tabs, navigation.footer]
extra: {generator: false}
extra_css: [site.css]
markdown_extensions:
  - md_in_html
  - attr_list
  - tables
  - pymdownx.superfences
  - pymdownx.highlight
  - pymdownx.arithmatex: {generic: true}
  - toc:
      toc_depth: 2
      slugify: !!python/object/apply:pymdownx.slugs.slugify {kwds: {case: lower}}
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [../..]
          options:
            show_source: false
            show_if_no_docstring: true
            show_root_heading: true
            show_root_full_path: false
            show_labels: false
            separate_signature: true
            merge_init_into_class: true
            show_attribute_values: false  # some are a game's hidden numbers
            show_signature_annotations: false
            show_bases: false
            members_order: source
            filters: ["!^_"]
