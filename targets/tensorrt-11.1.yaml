# From the parser's documentation at onnx-tensorrt 7c51a63a7191, its helpers at 2f3fa349247d (11.0), and the headers and
# plugins of TensorRT 11. Its importers were not read: their conditions are those of 10.16.
extends: tensorrt-10.16
name: tensorrt-11.1
runtime:
  version: TensorRT 11.1
operators:
  BitCast: unknown
  CausalConvWithState: unknown
  CropAndResizeDynamic: unknown
  CumProd: unknown
  CustomEmbLayerNormPluginDynamic: unknown
  CustomFCPluginDynamic: unknown
  CustomGeluPluginDynamic: unknown
  CustomQKVToContextPluginDynamic: unknown
  CustomSkipLayerNormPluginDynamic: unknown
  DisentangledAttention_TRT: unknown
  GroupNormalizationPlugin: unknown
  LinearAttention: unknown
  Swish: [float32, float16, bfloat16]
  TRT_Attention: any
  TRT_KVCacheUpdate: any
  TRT_MoE: any
  BatchTilePlugin_TRT: null
  BatchedNMSDynamic_TRT: null
  BatchedNMS_TRT: null
  Clip_TRT: null
  CoordConvAC: null
  CropAndResize: null
  EfficientNMS_ONNX_TRT: null
  LReLU_TRT: null
  NMSDynamic_TRT: null
  NMS_TRT: null
  Normalize_TRT: null
  Proposal: null
  ProposalDynamic: null
  SpecialSlice_TRT: null
  com.microsoft.CropAndResize: null
