# A Prometheus rule for dcgm-exporter. examples/alertmanager.yaml sends its alert to taintd.
groups:
  - name: gpu
    rules:
      # The gauge holds a GPU's last XID error. These are the ones after which NVIDIA advises a reset or a repair.
      - alert: GpuFault
        expr: >-
          DCGM_FI_DEV_XID_ERRORS == 48 or DCGM_FI_DEV_XID_ERRORS == 64 or DCGM_FI_DEV_XID_ERRORS == 74
          or DCGM_FI_DEV_XID_ERRORS == 79 or DCGM_FI_DEV_XID_ERRORS == 95
        annotations:
          summary: XID {{ $value }} on GPU {{ $labels.gpu }}
